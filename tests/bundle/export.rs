//! `bundle export`.

use std::collections::BTreeMap;

use camino::Utf8Path;

use crate::support::{Server, World};

fn tree(dir: &Utf8Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in dir.read_dir_utf8().unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        if entry.path().is_dir() {
            files.extend(
                tree(entry.path())
                    .into_iter()
                    .map(|(inner, text)| (format!("{name}/{inner}"), text)),
            );
        } else {
            files.insert(
                name.to_owned(),
                std::fs::read_to_string(entry.path()).unwrap(),
            );
        }
    }
    files
}

#[test]
fn the_export_is_the_whole_package_at_the_programs_version() {
    let w = World::new(Server::Rc21);
    w.run(["bundle", "export", "out"])
        .exits(0)
        .says("exported dsh-aoci-driver to out");
    assert_eq!(
        tree(&w.path("out")),
        tree(&Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("bundle"))
    );
    let manifest: serde_json::Value = serde_json::from_str(&w.read("out/package.json")).unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    w.run(["bundle", "export", "out"]).exits(0);
}

#[test]
fn other_files_are_replaced_only_by_force() {
    let w = World::new(Server::Rc21);
    w.write("README.md", "mine");
    w.run(["bundle", "export", "."])
        .exits(2)
        .says("has files of its own: README.md");
    assert_eq!(w.read("README.md"), "mine");
    assert!(!w.exists("package.json"));

    w.run(["bundle", "export", ".", "--force"]).exits(0);
    assert!(w.read("README.md").contains("dsh-aoci-driver"));
}

#[test]
fn a_file_in_the_way_is_named() {
    let w = World::new(Server::Rc21);
    w.write("out", "a file");
    w.run(["bundle", "export", "out"])
        .exits(3)
        .says("cannot write out");
}
