//! Lines as they are really written, and their faults.

use serde_json::json;

use super::{fresh, lines};
use crate::support::{self, Server, World, entry_for, reply_line};

#[test]
fn every_spelling_of_a_line_gives_the_same_entry() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(1);
    let (path, tail) = (
        &files[0],
        "[CG5T]: F:Runs `it`, 运行 | R:- | A:run | S:See `x`",
    );
    let line = format!("{path}{tail}");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{line}\r\n")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let texts = [
        format!("Here are the entries:\n\n```text\n{line}\n```\nThat is all.\n"),
        format!("- {line}"),
        format!("  1. `{line}`  \n"),
        format!("* `{path}`{tail}"),
        format!("3 {line}"),
        format!("\u{feff}\r\n./{line}\r\n\r\n"),
        format!("code:{line}"),
        format!(".\\{}{tail}", path.replace('/', "\\")),
        format!("{}{tail}", w.path(path)),
        format!("f0000.rs{tail}"),
        json!([line]).to_string(),
        format!(
            "```json\n{:#}\n```",
            json!({"entries": [{"path": path, "new_entry": format!("f0000.rs{tail}")}]})
        ),
    ];
    for reply in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        w.append(path, "//\n");
        w.answer(&w.maintain(), &reply).exits(0).says("aligned");
        assert_eq!(
            w.entry(path),
            Some(format!("f0000.rs{tail}")),
            "{}",
            String::from_utf8_lossy(&reply)
        );
        w.append(path, "//\n");
        w.align();
    }
}

#[test]
fn all_faults_of_all_lines_come_at_once() {
    let w = World::new(Server::Rc21);
    let (files, order) = fresh(&w, 9);
    let relations = (0..9)
        .map(|n| format!("code:src/relation/number{n}.rs"))
        .collect::<Vec<_>>()
        .join(",");
    let reply = [
        format!(
            "{}[QJ5X]: F:{} | R:fs.rs | A: | S:-",
            files[0],
            "x".repeat(161)
        ),
        format!(
            "{}[CG3T]: F:x | R:{relations} | A:- | S:{}",
            files[1],
            "字".repeat(51)
        ),
        format!("{}[CG5T]: F:a | b | R:- | A:- | S:-", files[2]),
        format!("{}[C.G.5.T]: F:x | R:- | A:- | S:-", files[3]),
        format!("{}[CG5T]: F:x | R:- | A:- | S:An entry that", files[4]),
        "was wrapped by an editor".to_owned(),
        format!("keep {}", files[5]),
        format!("{}[CG5L]: F:x | R:- | A:- | S:-", files[6]),
        "src/m00/f0077.rs[CG5T]: F:x | R:- | A:-".to_owned(),
        format!("\nkep {}", files[7]),
    ];
    w.clear_calls();
    insta::assert_snapshot!(w.cmd(["submit", "-"]).stdin(reply.join("\n")).run());
    assert!(w.calls().is_empty(), "{order}");
    let unused = w.unused();
    assert!(
        reply
            .iter()
            .enumerate()
            .all(|(at, line)| unused.contains(line) == (at != 7)),
        "{unused}"
    );
}

#[test]
fn three_bad_lines_in_twenty_cost_one_refusal_and_three_lines() {
    support::for_each_server(|w| {
        let (files, order) = fresh(w, 20);
        let bad = [
            reply_line(&files[0]).replace("[CG5T]", "[QG5T]"),
            reply_line(&files[1]).replace("F:", &format!("F:{}", "x".repeat(160))),
            reply_line(&files[2]).replace("R:-", &format!("R:code:{}", "字".repeat(95))),
        ];
        let refusal = w.answer(&order, bad.join("\n") + "\n" + &lines(&files[3..]));
        assert_eq!(
            refusal.exits(1).first_line(),
            "refused: 3 lines; 17 saved, to be left out of the next reply"
        );
        refusal.says("line 3, src/m00/f0002.rs: R: 290 bytes; needs at most 272");
        assert_eq!(
            w.finish(w.answer(&refusal, lines(&files[..3])))
                .first_line(),
            "aligned: 20 written"
        );
    });
}

#[test]
fn tags_are_checked_against_a_chinese_dictionary() {
    support::for_each_server(|w| {
        let files = w.source_files(1);
        w.run(["init", "--locale", "zh-CN"]).exits(0);
        let check = |tag: &str| {
            w.cmd(["validate", "-"])
                .stdin(reply_line(&files[0]).replace("CG5T", tag))
                .run()
        };
        check("CG5T").exits(0).never_says("warning");
        check("CG5M")
            .exits(0)
            .says("line 1, src/m00/f0000.rs: tag: E is M for 3 lines; expected T (only a warning)");
        check("QG5T")
            .exits(1)
            .says("tag: A is Q; needs one of A,C,D");
    });
}

#[test]
fn the_byte_budget_of_s_ends_with_rc21() {
    support::for_each_standin(|w| {
        let (files, order) = fresh(w, 1);
        let run = w.answer(
            &order,
            format!(
                "{}[CG5T]: F:x | R:- | A:- | S:{}",
                files[0],
                "字".repeat(100)
            ),
        );
        match w.server {
            Server::Late => run.exits(0).says("aligned"),
            _ => run.exits(1).says("S: 300 bytes; needs at most 242"),
        };
    });
}

#[test]
fn a_bare_name_must_be_the_only_one() {
    let w = World::new(Server::Rc21);
    w.write("a/mod.rs", "a\n");
    w.write("b/mod.rs", "b\n");
    let (_, order) = fresh(&w, 0);
    w.answer(&order, entry_for("mod.rs"))
        .exits(1)
        .says("needs a/mod.rs or b/mod.rs");
    let twice = format!(
        "{}\n{}\n",
        reply_line("a/mod.rs"),
        reply_line("a/mod.rs").replace("A:run", "A:-")
    );
    w.answer(&order, twice)
        .exits(1)
        .says("line 2, a/mod.rs: path: line 1 is about it too");
}

#[test]
fn bad_input_is_refused_and_kept() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(1);
    let submit = |text: &[u8]| w.cmd(["submit", "-"]).stdin(text).run();
    assert!(
        submit(reply_line(&files[0]).as_bytes())
            .exits(2)
            .next()
            .unwrap()
            .ends_with("preset maintain")
    );
    submit(b"[\"a.rs[CG5T]: F:cut short")
        .exits(2)
        .says("is not valid JSON");
    assert!(w.unused().contains(&reply_line(&files[0])) && w.unused().contains("F:cut short"));
    submit(b"\n\n").exits(2).says("has no lines");
    submit(b"a.rs[CG5T]: F:\xff")
        .exits(2)
        .says("is not UTF-8 text (line 1)");
    w.cmd(["submit", "-", "--order", "7"])
        .stdin("keep a")
        .run()
        .exits(2)
        .says("there is no order 7");
}

#[test]
fn validate_changes_nothing() {
    let w = World::new(Server::Rc21);
    let (files, _) = fresh(&w, 2);
    w.clear_calls();
    let file = w.scratch("reply.txt", lines(&files));
    let valid = w.run(["validate", file.as_str()]);
    assert_eq!(valid.exits(0).first_line(), "valid: 2 lines");
    w.cmd(["validate", "-"])
        .stdin(reply_line("elsewhere.rs"))
        .run()
        .exits(1)
        .says("not in order 1");
    w.cmd(["validate", "-", "--no-order"])
        .stdin(reply_line("elsewhere.rs"))
        .run()
        .exits(0);
    assert!(w.calls().is_empty() && !w.exists(".aoci/driver/lines.jsonl"));
    w.finish(w.next(&valid).run());
}

#[test]
fn chinese_survives_a_powershell_whose_pipes_are_not_utf_8() {
    let w = World::new(Server::Rc21);
    w.write("文件😀.rs", "x\n");
    fresh(&w, 0);
    w.set_env("AOCI_DRIVER_SHELL", "powershell");
    let order = w.run(["preset", "maintain", "--json"]);
    assert!(order.stdout.is_ascii() && order.json()["items"][0]["path"] == "文件😀.rs");
    w.cmd(["submit", "-"])
        .stdin("????.rs[CG5T]: F:???? | R:- | A:- | S:-")
        .run()
        .exits(2)
        .says("$OutputEncoding");
}

#[test]
fn a_dead_relation_warns_and_a_line_for_a_current_entry_leads_to_a_pass() {
    let w = World::new(Server::Rc21);
    let (files, order) = fresh(&w, 2);
    let slip = reply_line(&files[0]).replace("R:-", "R:code:src/absent.rs");
    w.answer(&order, slip + "\n" + &lines(&files[1..]))
        .exits(0)
        .says("R: there is no src/absent.rs");
    w.append(&files[1], "//\n");
    w.finish(w.maintain());
    let refused = w.cmd(["submit", "-"]).stdin(reply_line(&files[0])).run();
    let pass = w.next(refused.exits(1).never_says("such as")).run();
    w.finish(w.answer(&pass, reply_line(&files[0])));
    assert_eq!(w.entry(&files[0]), Some(entry_for(&files[0])));
}
