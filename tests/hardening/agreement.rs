//! `validate` and a real aoci judge the same generated lines.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select};
use serde_json::json;

use super::samples;
use crate::support::{self, Server, World};

const BATCH: usize = 200;

/// What the driver asks of a mangled line that aoci would take. Any other fault of such a line must still be aoci's too.
const BEYOND_AOCI: [&str; 2] = [
    "nothing after the entry's own text",
    "an ASCII comma between items",
];

/// Text whose length is at a limit, or beside it, in characters or in bytes.
fn sized(limits: &'static [usize]) -> impl Strategy<Value = String> {
    (
        select(limits),
        0..3_usize,
        select(vec!["x", "é", "字", "😀"]),
        any::<bool>(),
    )
        .prop_map(|(limit, over, unit, in_bytes)| {
            let length = limit + over - 1;
            if in_bytes {
                unit.repeat(length / unit.len()) + &"x".repeat(length % unit.len())
            } else {
                unit.repeat(length)
            }
        })
}

fn odd(texts: &[&str]) -> impl Strategy<Value = String> + use<> {
    select(
        texts
            .iter()
            .map(|text| text.to_string())
            .collect::<Vec<_>>(),
    )
}

/// Everything after the file's name.
fn entry() -> impl Strategy<Value = String> {
    let tag = prop_oneof![14 => "[CEZ][GBQ][1-9][TSML]", 1 => "[A-Za-z]{0,3}[0-9]{0,2}[A-Z]{0,2}", 1 => odd(&["C.G.5.T", " CG5T", "CG5T ", "C,G5T", "中G5T", "CG５T", "CG5"])];
    let text = || {
        odd(&[
            "",
            " ",
            "-",
            "a|b",
            "a | b",
            "a |b",
            " padded ",
            "a\tb",
            "`x`",
            "b[c]: d",
            "R:x",
            "\u{3000}",
            "a，b",
            "a\u{a0}",
            "c[d]: F:e",
            "a\u{2028}b",
        ])
    };
    let relation = prop_oneof![
        6 => "code:[a-z]{1,6}(/[a-z文]{1,6}){0,2}",
        1 => odd(&[
            "", "-", "a.rs", "code:", "code:./a", "code:a/../b", "code:/a", "code:a//b", "code:a/", "code:a\\b", "code: a", "code:a b",
            "code:C:/a", "code:..", "code:...", "code:a/.", "Code:a", " code:a ", "database://a/b/c", "database://a/b", "database://a/b/1c",
            "database://a-b/_c/d$", "database://a/b/文", "code:a，code:b", "code:a:b", "code:文:b", "code:a /b",
        ]),
    ];
    let f = prop_oneof![8 => "[A-Z][a-z 文]{3,30}", 1 => sized(&[160]), 1 => text()];
    let r = prop_oneof![
        3 => Just("-".to_owned()),
        4 => prop::collection::vec(relation, 1..10).prop_map(|items| items.join(",")),
        2 => sized(&[147, 267, 355, 417, 537]).prop_map(|path| format!("code:{path}")),
    ];
    let a = prop_oneof![6 => "[a-z]{1,5}(, ?[a-z]{0,5}){0,7}", 1 => sized(&[400]), 1 => text()];
    let s = prop_oneof![5 => "[a-z 文,]{1,20}", 3 => sized(&[50, 122, 200, 242, 422, 600]), 1 => text()];
    let shape = prop_oneof![14 => odd(&["]: F:{f} | R:{r} | A:{a} | S:{s}"]), 2 => odd(&[
        "]:F:{f} | R:{r} | A:{a} | S:{s}", "]:  F:{f}  |  R:{r} | A: {a} | S:{s}", "]: F:{f}|R:{r}|A:{a}|S:{s}", "]: F:{f} | A:{a} | R:{r} | S:{s}",
        "]: F:{f} | R:{r} | A:{a}", "]: F:{f} | R:{r} | A:{a} | S1:{s}", "]: F:{f} | R:{r} | A:{a} | S:{s} | S:x", "]: F:{f} | R:{r} | A:{a} | S:{s} |",
        "] F:{f} | R:{r} | A:{a} | S:{s}", "]: f:{f} | R:{r} | A:{a} | S:{s}", "]: F：{f} | R:{r} | A:{a} | S:{s}", "]:\tF:{f} | R:{r} | A:{a} | S:{s}",
    ])];
    (tag, shape, f, r, a, s).prop_map(|(tag, shape, f, r, a, s)| {
        format!(
            "[{tag}{}",
            shape
                .replace("{f}", &f)
                .replace("{r}", &r)
                .replace("{a}", &a)
                .replace("{s}", &s)
        )
    })
}

fn refused_by_validate(w: &World, lines: &[(&String, &String)]) -> BTreeSet<usize> {
    let reply: String = lines
        .iter()
        .map(|(path, entry)| format!("{path}{entry}\n\n"))
        .collect();
    let report = w.cmd(["validate", "-", "--json"]).stdin(reply).run().json();
    let ignored = report["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|warning| warning["field"] == "shape");
    let remarks = report["faults"].as_array().unwrap().iter().chain(ignored);
    remarks
        .filter(|remark| !BEYOND_AOCI.iter().any(|limit| remark["limit"] == *limit))
        .map(|remark| remark["line"].as_u64().unwrap() as usize / 2)
        .collect()
}

/// aoci checks in stages, so what it has not refused is sent again until it is applied.
fn refused_by_aoci(
    w: &World,
    pipe: &mut support::Pipe,
    lines: &[(&String, &String)],
) -> BTreeSet<usize> {
    let mut refused = BTreeSet::new();
    loop {
        let rest = lines
            .iter()
            .enumerate()
            .filter(|(at, _)| !refused.contains(at));
        let entries = rest.map(|(_, (path, entry))| {
            w.unbound_entry(
                path,
                &format!("{}{entry}", path.rsplit('/').next().unwrap()),
            )
        });
        let reply = pipe
            .call(
                "aoci_update_entry",
                json!({"entries": entries.collect::<Vec<_>>()}),
            )
            .json();
        if reply["status"] == "applied" {
            return refused;
        }
        let position = |finding: &serde_json::Value| {
            lines.iter().position(|(path, _)| finding["path"] == **path)
        };
        refused.extend(
            reply["findings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|f| position(f).unwrap_or_else(|| panic!("{f}"))),
        );
    }
}

#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_validate_agrees_on_every_line() {
    support::for_servers(&[Server::Real], |w| {
        let files = w.aligned_index(BATCH);
        let (entries, mut pipe) = (
            samples(entry(), super::seeded().cases as usize * 12),
            w.pipe(),
        );
        let (mut refusals, mut disputes) = (0, Vec::new());
        for entries in entries.chunks(BATCH) {
            let lines: Vec<_> = files.iter().zip(entries).collect();
            let (ours, theirs) = (
                refused_by_validate(w, &lines),
                refused_by_aoci(w, &mut pipe, &lines),
            );
            disputes.extend(
                ours.symmetric_difference(&theirs)
                    .map(|at| (ours.contains(at), &entries[*at])),
            );
            refusals += theirs.len();
        }
        assert!(
            disputes.is_empty(),
            "whether validate refused, and the line: {disputes:#?}"
        );
        println!("{refusals} of {} lines refused by both", entries.len());
        assert!((entries.len() / 4..entries.len() * 3 / 4).contains(&refusals));
    });
}
