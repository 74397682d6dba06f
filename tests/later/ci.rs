//! What GitHub and GitLab show of a verdict.

use crate::support::{Run, Server, World};

fn annotations<'a>(run: &'a Run, level: &str) -> Vec<&'a str> {
    let lead = format!("::{level} ");
    run.stdout
        .lines()
        .filter(|line| line.starts_with(&lead))
        .collect()
}

/// An index whose `count` files have all changed.
fn stale(count: usize) -> (World, Vec<String>) {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(count);
    for file in &files {
        w.append(file, "// edited\n");
    }
    (w, files)
}

#[test]
fn ten_findings_get_an_annotation_each() {
    let (w, files) = stale(10);
    let verdict = w.run(["verify", "--format", "github"]);
    let errors = annotations(verdict.exits(1), "error");
    assert_eq!(errors.len(), 10, "{verdict}");
    for (annotation, file) in errors.iter().zip(&files) {
        assert!(annotation.contains(&format!("file={file},")), "{verdict}");
    }
}

#[test]
fn the_tenth_annotation_counts_the_rest_and_the_summary_names_them() {
    for (count, rest) in [(11, "and 2 more"), (25, "and 16 more")] {
        let (w, files) = stale(count);
        let summary = w.scratch("summary.md", "");
        w.set_env("GITHUB_STEP_SUMMARY", &summary);
        let verdict = w.run(["verify", "--format", "github"]);
        let errors = annotations(verdict.exits(1), "error");
        assert_eq!(errors.len(), 10, "{verdict}");
        assert!(
            errors[9].contains(rest) && !errors[9].contains("file="),
            "{verdict}"
        );
        let summary = w.read(&summary);
        assert!(files.iter().all(|file| summary.contains(file)), "{summary}");
    }
}

#[test]
fn warnings_have_ten_of_their_own() {
    let (w, _) = stale(12);
    // An entry for a file that Git does not track is a warning.
    for number in 0..13 {
        w.write(format!("new/n{number}.rs"), "x\n");
    }
    w.align();
    w.git(["checkout", "--", "src"]);
    let verdict = w.run(["verify", "--format", "github"]);
    for (level, rest) in [("error", "and 3 more"), ("warning", "and 4 more")] {
        let shown = annotations(&verdict, level);
        assert_eq!(shown.len(), 10, "{verdict}");
        assert!(shown[9].contains(rest), "{verdict}");
    }
}

/// Requires each `element` of a JUnit report to repeat its message in its body, which is all that GitLab shows.
#[track_caller]
fn assert_bodies_hold_messages(report: &Run, element: &str) {
    let mut count = 0;
    for rest in report.stdout.split(&format!("<{element} ")).skip(1) {
        let (attributes, rest) = rest.split_once('>').unwrap();
        let (body, _) = rest.split_once(&format!("</{element}>")).unwrap();
        let (_, message) = attributes.split_once("message=\"").unwrap();
        let (message, _) = message.split_once('"').unwrap();
        assert!(!message.is_empty() && body.contains(message), "{report}");
        count += 1;
    }
    assert!(count > 0, "no {element} in:\n{report}");
}

#[test]
fn the_body_of_a_junit_failure_holds_the_headline() {
    let (w, _) = stale(2);
    let report = w.run(["verify", "--format", "junit"]);
    assert_bodies_hold_messages(report.exits(1), "failure");
}

#[test]
fn the_body_of_a_junit_error_holds_the_headline() {
    let (w, _) = stale(1);
    w.set_env("AOCI_STANDIN_DIE", "*");
    let report = w.run(["verify", "--format", "junit"]);
    assert_bodies_hold_messages(report.exits(3), "error");
}
