//! Mutation fuzzing of our parsers. Any input may be refused, and none may panic.

use aoci_driver::aoci::Reply;
use aoci_driver::aoci::Version;
use aoci_driver::aoci::lookup::Found;
use aoci_driver::aoci::overview::Challenge;
use aoci_driver::aoci::overview::Chunk;
use aoci_driver::aoci::overview::Grade;
use aoci_driver::aoci::update::Outcome;
use aoci_driver::index::limits::Limits;
use aoci_driver::index::meta::Meta;
use aoci_driver::index::volume;
use aoci_driver::load::answers;
use aoci_driver::load::answers::Assessment;
use aoci_driver::maintain::reply::accept::Reader;
use aoci_driver::maintain::reply::parse as reply;
use aoci_driver::steps;
use aoci_driver::store::repo::Repo;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;
use serde_json::json;

use crate::samples;
use crate::seeded;
use crate::support::Server;
use crate::support::World;
use crate::support::{self};

const TOKENS: [&str; 30] = [
    "[",
    "]",
    "]:",
    "]: F:",
    " | ",
    "|",
    "\n",
    "\r",
    "\t",
    " ",
    "`",
    "```",
    "\"",
    "\\",
    "{",
    "}",
    ",",
    ":",
    ".",
    "/",
    "-",
    "文",
    "\u{feff}",
    "\u{2028}",
    "===",
    "#",
    "0",
    "99999999999999999999",
    "null",
    "<<<AOCI_",
];

/// One of `seeds` after a few insertions, deletions and repetitions.
fn mutated(seeds: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edit = (
        any::<Index>(),
        0..12_usize,
        0..3_usize,
        prop::sample::select(&TOKENS[..]),
    );
    (
        prop::sample::select(seeds),
        prop::collection::vec(edit, 0..6),
    )
        .prop_map(|(seed, edits)| {
            let mut text: Vec<char> = seed.chars().collect();
            for (at, length, kind, token) in edits {
                let start = at.index(text.len() + 1);
                let end = (start + length).min(text.len());
                let again = text[start..end].repeat(3);
                text.splice(
                    start..end,
                    [Vec::new(), token.chars().collect(), again][kind].clone(),
                );
            }
            text.into_iter().collect()
        })
}

const ENTRIES: &[&str] = &[
    "- `src/a.rs[CG5T]: F:Does 文 | R:code:b.rs,database://a/b/c | A:x | S:-`\nkeep b.rs\nreviewed\n",
    "```json\n{\"entries\": [{\"path\": \"src/a.rs\", \"new_entry\": \"a.rs[C.G.5.T]: F:x | R:- | A:- | S:-\"}]}\n```",
    "#AOCI-CODE-VOLUME: 1\n===Web C:/r (x)/===\na[CG5T]: F:x\n===database://a/b/===\nt[EB5T]: F:x\n",
];
const META: &[&str] = &[
    "#S配额: C9-8≤600 C7≤2\n#[Tag dictionary: code]\n#A Layer(x): C-a\n#E规模：L-大>400 M-2-4 T-<0\n",
];
const ANSWERS: &[&str] = &[
    "1. `src/a.rs[CG5T]: F:Does 文 | R:-`\n2 C:\\b.rs[CG5T]: x\n",
    r#"{"answers": [{"ordinal": 1, "object_identity": "a", "tag": "CG5T", "core_f": "x"}], "coverage_percent": 9}"#,
];
const STEPS: &[&str] = &[
    r#"[{"tool": "rules", "id": "a"}, {"tool": "x", "follow": true, "args": {"b": [{"$from": "a.0.c"}], "c": {"$from": "1"}}}]"#,
];
const REPLIES: &[&str] = &[
    "{\"chunk_index\":1,\"chunk_count\":2,\"chunk_sha256\":\"a\",\"body_sha256\":\"b\",\"entry_count\":3,\"completed\":false,\
     \"next_cursor\":\"c\",\"challenge_ordinals\":[1]}\n<<<AOCI_OVERVIEW_CHUNK_BODY/v1>>>\n文\n",
    "AOCI Overview Metadata:\nbody_sha256: b\nentry_count: 1\nchallenge_ordinals: 1,2\ncognition_level: 4\n\
     <<<AOCI_OVERVIEW_BODY_BEGIN/v1 scope=all>>>\n文\n<<<AOCI_OVERVIEW_BODY_END/v1 scope=all>>>\n",
    r#"{"status":"repair_required","findings":["x",{"path":"a","rule_code":"r","cause":"c"},null],"terminal_proof":{}}"#,
    "Matched 2 entries:\n[code:src/a.rs] a.rs[CG5T]: F:x\n[\"code:a]\"] 文[CG5T]: F:y\n",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn entry_lines_are_each_accounted_for(text in mutated(ENTRIES), meta in mutated(META)) {
        let (repo, mut limits) = (Repo { root: "/absent".into() }, Limits::default());
        limits.meta = Meta::parse(&meta);
        limits.meta.code.scales_for(100);
        prop_assert!(volume::entries(&text, &repo.root).iter().all(|entry| text.contains(entry.line)));
        if let Ok(lines) = reply::parse(&text, "reply") {
            let accepted = Reader { repo: &repo, limits: &limits, order: None }.accept(&lines);
            prop_assert_eq!(accepted.faults.is_empty(), accepted.refused.is_empty());
            prop_assert!(accepted.drafts.len() + accepted.refused.len() + accepted.ignored.len() <= lines.len());
        }
    }

    #[test]
    fn answers_are_whole_or_refused_as_bad_input(text in mutated(ANSWERS)) {
        let flags = Assessment { mastery: Some(90.0), confidence: Some(90.0), ..Assessment::default() };
        let [index_sha256, entry_sequence_sha256, digest] = Default::default();
        let challenge = Challenge { ordinals: vec![1, 2], index_sha256, entry_sequence_sha256, digest, entry_count: 2 };
        match answers::testimony(&text, "answers", &flags, &challenge) {
            Ok(testimony) => prop_assert_eq!(testimony.challenge_answers.len(), 2),
            Err(error) => prop_assert_eq!(error.exit as u8, 2),
        }
    }

    #[test]
    fn steps_name_tools_or_are_refused_as_bad_input(text in mutated(STEPS), strict: bool) {
        match steps::parse(&text, "steps", strict) {
            Ok(steps) => prop_assert!(steps.iter().all(|step| step.tool.starts_with("aoci_"))),
            Err(error) => prop_assert_eq!(error.exit as u8, 2),
        }
    }

    #[test]
    fn a_reply_yields_only_its_own_text(text in mutated(REPLIES), is_error: bool) {
        let reply = Reply { tool: "aoci_overview".into(), text: text.clone(), is_error };
        prop_assert!(reply.fields().is_object() && (!is_error || reply.failure().is_some()));
        prop_assert!(Chunk::read(&reply).ok().is_none_or(|chunk| text.contains(&chunk.text)));
        let _ = (Grade::read(&reply), Found::read(&text), Version::find(&text), Outcome::read(reply));
    }
}

/// Replaces one value somewhere inside `json`.
fn spoil(json: &mut Value, mut path: impl Iterator<Item = Index>, with: &Value) {
    let mut inner: Vec<_> = match json {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    match path.next().filter(|_| !inner.is_empty()) {
        Some(at) => {
            let at = at.index(inner.len());
            spoil(inner[at], path, with);
        }
        None => *json = with.clone(),
    }
}

#[test]
fn no_value_in_any_state_file_makes_a_command_crash() {
    let w = World::new(Server::Rc21);
    w.aligned_index(40);
    (0..4).for_each(|n| w.write(format!("src/new{n}.rs"), "x\n"));
    w.set_env("AOCI_DRIVER_MAX_BYTES", "4000");
    w.set_env("AOCI_DRIVER_STATE_DIR", w.path(".aoci/driver"));
    w.read_all(w.run(["preset", "overview"]));
    w.run(["entries", "src"]).exits(0);
    w.run(["init"]).exits(0);
    let share = w.run(["claim", "--size", "2"]);
    w.next(&share)
        .file(support::reply_to(&share))
        .env("AOCI_STANDIN_DIE", "aoci_update_entry")
        .run()
        .exits(3);
    let (mut folders, mut files) = (vec![w.path(".aoci/driver")], Vec::new());
    while let Some(path) = folders.pop() {
        match path.read_dir_utf8() {
            Ok(children) => folders.extend(children.map(|child| child.unwrap().into_path())),
            Err(_) if path.as_str().contains(".json") => files.push((w.read(&path), path)),
            Err(_) => {}
        }
    }
    files.sort_by(|a, b| a.1.cmp(&b.1));
    assert!(files.len() >= 9, "{files:?}");
    // aoci's part is over, so that each case starts from the same index.
    w.set_env("AOCI_STANDIN_DIE", "aoci_update_entry");
    let values = vec![
        json!(0),
        json!(1),
        json!(u64::MAX),
        json!(""),
        json!("文"),
        json!([]),
        json!([true]),
        json!(null),
    ];
    let case = (
        any::<Index>(),
        prop::collection::vec(any::<Index>(), 5),
        prop::sample::select(values),
    );
    for (file, path, value) in samples(case, seeded().cases as usize / 2) {
        files.iter().for_each(|(text, path)| w.write(path, text));
        let (text, name) = file.get(&files);
        let mut json = serde_json::Deserializer::from_str(text)
            .into_iter::<Value>()
            .next()
            .unwrap()
            .unwrap();
        spoil(&mut json, path.into_iter(), &value);
        w.write(name, json.to_string());
        for command in [
            "page 1",
            "page 2",
            "status",
            "runs",
            "claim",
            "submit --resume --order 1",
        ] {
            let run = w.run(command.split(' '));
            assert!((0..=3).contains(&run.exit), "{name} = {json}\n{run}");
        }
    }
}
