//! State files with one value spoiled. Any command may refuse them, and none may crash.

use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::{samples, seeded};
use crate::support::{self, Server, World};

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
