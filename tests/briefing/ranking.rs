//! Each kind of task, and each signal, finds its file. `benches/recall` measures how often.

use super::{brief, paths, project};

#[test]
fn each_kind_of_task_finds_its_file() {
    let w = project();
    let python = "Traceback (most recent call last):\n  File \"C:\\ci\\web\\shop\\view.js\", line 3, in draw\nKeyError: 1";
    let node = "TypeError: x is undefined\n    at draw (file:///srv/app/web/cart/view.js:1:9)";
    for (task, best) in [
        ("stop writing a file twice", "src/fs.rs"),
        ("用户密码错误时没有提示", "src/login.rs"),
        ("raise retryLimit", "src/retry.rs"),
        ("把RETRY_LIMIT调大一些", "src/retry.rs"),
        ("VerifyPassword accepts blanks", "src/login.rs"),
        // Only the source has this name.
        ("round_half_even is off by one", "src/invoice.rs"),
        ("panicked at src/clock.rs:1:5:\noverflow", "src/clock.rs"),
        (python, "web/shop/view.js"),
        (node, "web/cart/view.js"),
    ] {
        assert_eq!(paths(&brief(&w, task))[0], best, "{task}");
    }
}

#[test]
fn earlier_commits_lend_their_subjects_and_their_company() {
    let w = project();
    w.append("src/invoice.rs", "\n");
    w.append("src/clock.rs", "\n");
    assert_eq!(paths(&brief(&w, "total")), ["src/invoice.rs"]);
    w.commit("Charge the leap year");
    let both = ["src/invoice.rs", "src/clock.rs"];
    assert_eq!(paths(&brief(&w, "total")), both);
    let run = brief(&w, "leap years");
    assert!(paths(&run)[..2].iter().all(|path| both.contains(path)));
}

#[test]
fn an_entry_that_names_the_best_one_follows_it() {
    let w = project();
    let run = brief(&w, "wall");
    assert_eq!(paths(&run), ["src/clock.rs", "src/retry.rs"]);
}

#[test]
fn a_given_test_brings_the_file_that_it_is_named_for() {
    let w = project();
    w.write("tests/InvoiceTest.java", "class Cases {}\n");
    let run = w.run(["brief", "draw a basket", "--file", "tests/InvoiceTest.java"]);
    assert_eq!(paths(&run)[0], "src/invoice.rs");
}

#[test]
fn a_task_may_start_with_a_dash() {
    let w = project();
    for task in ["- sum an invoice", "--total is wrong on an invoice"] {
        let run = w.run(["brief", task, "--budget", "60"]);
        assert_eq!(paths(&run), ["src/invoice.rs"]);
    }
}
