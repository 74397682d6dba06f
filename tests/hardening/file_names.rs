//! Git's answers are read rightly for any file name.

#[test]
fn gits_output_parses_for_any_file_name() {
    use std::collections::BTreeSet;

    let w = crate::support::World::new(crate::support::Server::Rc21);
    w.aligned_index(1);
    let names = super::samples("[^/\0]{1,12}|[ -.:-@\\[-`\t\n\r文]{1,8}", 300).into_iter();
    let names: BTreeSet<_> = names.map(|name| format!("{name}.rs")).collect();
    names.iter().for_each(|name| w.write(name, name));
    let planned = |state: &str| -> BTreeSet<_> {
        let files = w.run(["refresh", "--json"]).exits(0).json()["files"].take();
        let files = files
            .as_array()
            .unwrap()
            .iter()
            .filter(|file| file["git"] == state);
        files
            .map(|file| file["path"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(planned("untracked"), names);
    w.git(["add", "--all"]);
    assert_eq!(planned("uncommitted"), names);
    w.commit("Odd names");
    assert_eq!(planned("committed"), names);
}
