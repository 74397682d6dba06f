//! A path that someone typed means the same to every command.

use crate::support;

#[test]
fn every_command_finds_a_file_from_a_subfolder() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        let absolute = w.path(&files[0]);
        let from_subfolder = |words: &[&str], path| w.cmd(words).args([path]).cwd("src/m00").run();
        for path in [
            "f0000.rs",
            "./f0000.rs",
            r"src\m00\f0000.rs",
            "code:src/m00/f0000.rs",
            absolute.as_str(),
        ] {
            for words in [&["entries"][..], &["query", "lineage"]] {
                from_subfolder(words, path)
                    .exits(0)
                    .says(&files[0])
                    .never_says(&files[1]);
            }
        }
        w.write("src/m00/draft.md", "x\n");
        w.remove(".aoci/baseline.json");
        from_subfolder(&["scope", "exclude"], "draft.md")
            .exits(0)
            .says("rule: src/m00/draft.md");
        from_subfolder(&["entries"], "../../../elsewhere.rs")
            .exits(2)
            .says("is not in the repository");
    });
}
