//! Runs the `console` examples of the README and the docs, and follows their links.
//!
//! A page's examples run in order in one sample repository. In expected output `…` stands for any
//! text, and alone on a line for any lines.

use camino::{Utf8Path, Utf8PathBuf};

fn pages() -> Vec<(Utf8PathBuf, String)> {
    let root = Utf8Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")]
        .into_iter()
        .flat_map(|dir| dir.read_dir_utf8().unwrap());
    let pages = files
        .map(|file| file.unwrap().into_path())
        .filter(|path| path.extension() == Some("md"));
    pages
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    for (page, text) in pages() {
        let targets = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let linked = std::fs::read_to_string(file)
                .unwrap_or_else(|error| panic!("{page}: {target}: {error}"));
            let mut headings = linked
                .lines()
                .filter_map(|line| Some(line.strip_prefix('#')?.trim_start_matches('#').trim()));
            let found = headings.any(|heading| anchor_of(heading) == anchor);
            assert!(anchor.is_empty() || found, "{page}: {target}");
        }
    }
}

#[cfg(unix)]
mod examples {
    use crate::support::{self, Server, World};

    fn sample() -> World {
        let w = World::new(Server::Rc21);
        ["src/fs.rs", "src/old.rs", "tests/fs.rs"]
            .iter()
            .for_each(|path| w.write(path, format!("// {path}\n")));
        w.init();
        let entries = [
            w.unbound_entry(
                "src/fs.rs",
                "fs.rs[CG7T]: F:Writes files atomically | R:- | A:write | S:-",
            ),
            w.unbound_entry(
                "src/old.rs",
                "old.rs[CG3T]: F:Keeps a retired helper | R:- | A:- | S:-",
            ),
        ];
        w.pipe()
            .call("aoci_update_entry", serde_json::json!({"entries": entries}));
        w.commit("Add the sample");
        w.set_env(
            "PATH",
            format!(
                "{}:{}",
                support::driver().parent().unwrap(),
                std::env::var("PATH").unwrap()
            ),
        );
        w
    }

    fn fits(expected: &str, actual: &str) -> bool {
        match expected.split_once('…') {
            None => expected == actual,
            Some((start, rest)) => {
                let Some(actual) = actual.strip_prefix(start) else {
                    return false;
                };
                let (is_lines, ends) = (
                    rest.starts_with('\n') && (start.is_empty() || start.ends_with('\n')),
                    0..=actual.len(),
                );
                let rest = if is_lines { &rest[1..] } else { rest };
                ends.filter_map(|end| actual.split_at_checked(end))
                    .take_while(|(skipped, _)| is_lines || !skipped.contains('\n'))
                    .any(|(_, actual)| fits(rest, actual))
            }
        }
    }

    #[test]
    fn every_example_prints_what_it_shows() {
        let mut commands = 0;
        for (page, text) in super::pages()
            .into_iter()
            .filter(|(_, text)| text.contains("```console"))
        {
            let w = sample();
            for block in text
                .split("```console")
                .skip(1)
                .map(|rest| rest.split("\n```").next().unwrap())
            {
                for example in block
                    .split("\n$ ")
                    .skip(1)
                    .map(|example| format!("{example}\n"))
                {
                    let end = if example.contains("<<'END'") {
                        example.find("\nEND\n").unwrap() + 4
                    } else {
                        example.find('\n').unwrap()
                    };
                    let (command, expected) = example.split_at(end + 1);
                    let run = w
                        .program("sh", ["-c", &format!("exec 2>&1\n{command}")])
                        .run();
                    assert!(
                        fits(expected, &run.stdout),
                        "{page} shows:\n{expected}but:\n{run}"
                    );
                    commands += 1;
                }
            }
        }
        assert!(commands > 20);
    }
}
