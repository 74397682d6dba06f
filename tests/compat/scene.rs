//! Plants the files that an earlier release left in a repository.
//!
//! A scene is a line that says how it was made, then each file under a line `-- PATH --`. After the
//! path, `(removed)` marks a deleted file and `(unterminated)` one that has no final newline. A line
//! `-- $ COMMAND --` runs Git, which gives a scene its branches.

use super::fixture;
use crate::support::{Server, World, sha256};

/// A world with the committed index of the release's `aligned.txt`, and its scene `name` on top.
pub fn planted(release: &str, name: &str) -> World {
    let w = World::new(Server::Rc21);
    plant(&w, &fixture(&format!("{release}/aligned")));
    let head = w.commit("Add the index");
    let mut scene = fixture(&format!("{release}/{name}")).replace("[HEAD]", &head);
    if scene.contains("[AOCI_SHA256]") {
        scene = scene.replace("[AOCI_SHA256]", &sha256(std::fs::read(&w.aoci).unwrap()));
    }
    plant(&w, &scene);
    w
}

/// Puts this world's paths in the place of their labels, spelled as inside a JSON string.
pub fn fill(w: &World, text: &str) -> String {
    let mut text = text.replace("[PATH_DIGEST]", &sha256(w.repo.as_str())[..12]);
    for (label, path) in [
        ("[REPO]", &w.repo),
        ("[ROOT]", &w.root),
        ("[AOCI]", &w.aoci),
    ] {
        text = text.replace(label, &path.as_str().replace('\\', r"\\"));
    }
    text
}

fn plant(w: &World, scene: &str) {
    let mut files: Vec<(&str, String)> = Vec::new();
    let scene = fill(w, scene);
    for line in scene.split_inclusive('\n').skip(1) {
        match line.strip_prefix("-- ") {
            Some(heading) => files.push((heading.trim_end_matches(" --\n"), String::new())),
            None => files.last_mut().unwrap().1.push_str(line),
        }
    }
    for (heading, text) in files {
        match heading.split_once(' ') {
            Some(("$", command)) => {
                let run = w.shell_line(command).run();
                assert!(run.exit == 0 || run.stdout.contains("CONFLICT"), "{run}");
            }
            None => w.write(w.root.join(heading), text),
            Some((path, "(unterminated)")) => w.write(w.root.join(path), &text[..text.len() - 1]),
            Some((path, "(removed)")) => w.remove(w.root.join(path)),
            Some(_) => panic!("an unknown heading: {heading}"),
        }
    }
}
