//! Output fits what each host passes on, and the rest follows on later pages.

use crate::support::{Run, Server, World, answer_challenge};

fn largest(pages: &[Run]) -> usize {
    let size = |page: &Run| page.stdout.len() + page.stderr.len();
    pages.iter().map(size).max().unwrap()
}

#[test]
fn a_page_fits_its_host() {
    let w = World::new(Server::Rc21);
    w.aligned_index(500);
    let claude = ("CLAUDECODE", "1");
    let codex = ("CODEX_THREAD_ID", "t");
    let cases: [(&[(&str, &str)], usize); 7] = [
        (&[("BASH_MAX_OUTPUT_LENGTH", "5000")], 48_000),
        (&[("CODEX_SANDBOX", "seatbelt")], 38_000),
        (&[claude, codex], 30_000),
        (&[claude, ("BASH_MAX_OUTPUT_LENGTH", "100000")], 30_000),
        (&[claude, ("BASH_MAX_OUTPUT_LENGTH", "0")], 30_000),
        (&[claude, ("BASH_MAX_OUTPUT_LENGTH", "20000")], 20_000),
        (&[codex], 38_000),
    ];
    for (variables, limit) in cases {
        for (name, value) in variables {
            w.set_env(name, value);
        }
        let pages = w.read_all(w.run(["preset", "overview"]));
        let size = largest(&pages);
        assert!(
            limit - 3_000 < size && size <= limit,
            "{variables:?}: {size}"
        );
        let attest = w.next(pages.last().unwrap());
        attest.file(answer_challenge(&pages)).n(90).run().exits(0);
        for (name, _) in variables {
            w.unset_env(name);
        }
    }
}

#[test]
fn a_failure_fits_claude_code_and_loses_nothing() {
    let w = World::new(Server::Rc21);
    w.aligned_index(200);
    w.set_env("CLAUDECODE", "1");
    let success = w.run(["entries", "src"]);
    assert!(success.exits(0).stdout.len() > 10_000);

    let whole = w.run(["entries", "src", "absent", "--max-bytes", "0"]);
    let is_entry = |line: &&str| line.starts_with("src/");
    let expected: Vec<_> = whole.exits(1).stdout.lines().filter(is_entry).collect();
    assert_eq!(expected.len(), 200);
    for flags in [&[][..], &["--max-bytes", "20000"]] {
        let mut pages = vec![w.cmd(["entries", "src", "absent"]).args(flags).run()];
        while pages.last().unwrap().next().is_some() {
            pages.push(w.next(pages.last().unwrap()).run());
        }
        assert!(largest(&pages) <= 9_800 && pages.iter().all(|page| page.exit == 1));
        let lines = pages.iter().flat_map(|page| page.stdout.lines());
        assert_eq!(lines.filter(is_entry).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_usage_error_fits_claude_code() {
    let w = World::new(Server::Rc21);
    let pasted = format!("{}\n", "x".repeat(300)).repeat(90);
    let run = w.run(["status", &pasted]);
    assert!(run.exits(2).stderr.len() <= 9_800);
}
