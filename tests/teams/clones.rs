//! `status --staged` and `status --rev` say what `verify` says in a fresh clone.

use super::commits::{staged, started};
use super::{BASELINE, VOLUME, git, line, project, settle, source};
use crate::support::{self, Run, Server, World};

const CONFIG: &str = ".aoci/config.json";
const INDEX: [&str; 5] = ["aoci.txt", "aoci.meta.txt", VOLUME, BASELINE, CONFIG];

/// Makes the world's repository a subfolder of Git's work tree.
fn nest(w: &World) {
    w.remove(".git");
    w.git(["init", "--quiet", "--template=", ".."]);
    w.write(
        "../.gitignore",
        "/*\n!/repo\n!/.gitattributes\n!/notes.txt\n",
    );
}

/// Defines a filter for this repository and for its clones.
fn define_filter(w: &World, name: &str, clean: &str, smudge: &str) {
    w.git(["config", "--global", &format!("filter.{name}.clean"), clean]);
    w.git([
        "config",
        "--global",
        &format!("filter.{name}.smudge"),
        smudge,
    ]);
}

/// Commits what is staged. The estimates for it, before and after, must exit with `exit`.
#[track_caller]
fn assert_estimates(w: &World, exit: i32) -> Run {
    let before = staged(w);
    before.exits(exit);
    w.git(["commit", "--quiet", "--allow-empty", "--message", "Judged"]);
    w.run(["status", "--exit-code", "--rev"]).exits(exit);
    before
}

/// Like [`assert_verdict`], for a fault that a real aoci finds and the stand-in does not.
#[track_caller]
fn assert_refused_by_aoci(w: &World) -> Run {
    if w.server == Server::Real {
        assert_verdict(w, 1)
    } else {
        assert_estimates(w, 1)
    }
}

/// Like [`assert_estimates`], and `verify` must agree in a fresh clone.
#[track_caller]
fn assert_verdict(w: &World, exit: i32) -> Run {
    let before = assert_estimates(w, exit);
    let clone = w.root.join("clone");
    let _ = std::fs::remove_dir_all(&clone);
    w.git(["clone", "--quiet", ".", clone.as_str()]);
    let verified = w.run(["verify", "--repo", clone.as_str()]);
    assert_eq!(verified.exit == 0, exit == 0, "{verified}");
    before
}

#[test]
fn half_an_index_fails() {
    support::for_each_server(|w| {
        started(w);
        w.git(["tag", "whole"]);
        for part in INDEX {
            w.git(["rm", "--quiet", "--cached", part]);
            assert_eq!(staged(w).next(), Some(&*format!("git add -- {part}")));
            w.remove(part);
            assert_verdict(w, 1);
            w.git(["reset", "--quiet", "--hard", "whole"]);
        }
        let mut baseline: serde_json::Value = serde_json::from_str(&w.read(BASELINE)).unwrap();
        baseline["files"] = serde_json::json!({});
        let damages = [
            (BASELINE, baseline.to_string()),
            ("aoci.txt", String::new()),
            ("aoci.meta.txt", String::new()),
        ];
        for (part, text) in damages {
            w.write(part, text);
            w.run(["status", "--exit-code"]).exits(1);
            w.git(["add", "--all"]);
            assert_refused_by_aoci(w);
            w.git(["reset", "--quiet", "--hard", "whole"]);
        }
    });
}

#[test]
fn only_the_removal_of_the_whole_index_passes() {
    let w = &World::new(Server::Rc21);
    started(w);
    for part in INDEX {
        w.git(["rm", "--quiet", part]);
        staged(w).exits(i32::from(part != CONFIG));
    }
}

#[test]
fn a_file_that_a_clone_gets_with_other_bytes_fails_until_it_is_settled() {
    for (attribute, text) in [("filter=strip", "// OUTPUT 1\n"), ("ident", "// $Id$\n")] {
        let w = &World::new(Server::Rc21);
        define_filter(w, "strip", "sed /OUTPUT/d", "cat");
        project_with_attributes(
            w,
            &format!("a.rs {attribute}\n"),
            "a.rs",
            source("a") + text,
        );
        w.run(["verify"]).exits(0).says("converted: a.rs");
        let refused = assert_verdict(w, 1);
        refused.says("stale: a.rs").says("A clone will differ");
        assert_eq!(refused.says("git checkout -- a.rs").next(), None);

        w.remove("a.rs");
        w.git(["checkout", "--", "a.rs"]);
        settle(w, "keep a.rs");
        w.git(["add", "--all"]);
        assert_verdict(w, 0);
        w.run(["verify"]).exits(0).never_says("converted");
    }
}

/// An aligned index of `attributes` and of one source, all of it staged.
fn project_with_attributes(w: &World, attributes: &str, path: &str, bytes: impl AsRef<[u8]>) {
    w.write(".gitattributes", attributes);
    w.write(path, bytes);
    w.init();
    w.align();
    w.git(["add", "--all"]);
}

#[test]
fn a_conversion_that_git_undoes_passes_with_an_unstaged_edit() {
    let gbk = b"// \xd6\xd0\xce\xc4\n";
    for attribute in [
        "filter=turn",
        "filter=lfs",
        "working-tree-encoding=GBK",
        "text eol=crlf",
    ] {
        let w = &World::new(Server::Rc21);
        define_filter(w, "turn", "tr / @", "tr @ /");
        define_filter(w, "lfs", "tr / @", "tr @ /");
        project_with_attributes(w, &format!("*.rs {attribute}\n"), "src/a.rs", gbk);
        assert_verdict(w, 0);
        w.write("src/a.rs", "// unstaged\n");
        assert_verdict(w, 0);
        // The attributes that count are the committed ones.
        w.write(".gitattributes", "");
        assert_verdict(w, 0);
        w.git(["add", "src/a.rs"]);
        assert_verdict(w, 1);
    }
}

#[test]
fn a_file_that_was_stored_under_an_earlier_attribute_fails() {
    let w = &World::new(Server::Rc21);
    define_filter(w, "strip", "sed /OUTPUT/d", "cat");
    w.write(".git/info/attributes", "a.rs filter=strip\n");
    project_with_attributes(w, "# none\n", "a.rs", "// a\n// OUTPUT\n");
    // Git trusts the timestamp of a file that is older than its staging area.
    let file = std::fs::File::options().write(true).open(w.path("a.rs"));
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000);
    file.unwrap().set_modified(long_ago).unwrap();
    w.git(["add", "--all"]);
    w.remove(".git/info/attributes");
    assert_verdict(w, 1).says("git add --renormalize -- a.rs");
    w.git(["add", "--renormalize", "--", "a.rs"]);
    assert_verdict(w, 0);
}

#[test]
fn line_ends_count_where_the_team_does_not_tolerate_them() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.init_unscanned();
        let mut config: serde_json::Value = serde_json::from_str(&w.read(CONFIG)).unwrap();
        config["line_ending_tolerance"] = false.into();
        w.write(CONFIG, config.to_string());
        w.write(".gitattributes", "*.rs text eol=crlf\n");
        w.write("a.rs", source("a"));
        w.aoci_cli(["scan"]).exits(0);
        w.align();
        w.git(["add", "--all"]);
        assert_refused_by_aoci(w).says("A clone will differ");
    });
}

#[test]
fn attributes_above_an_index_in_a_subfolder_apply() {
    let w = &World::new(Server::Rc21);
    nest(w);
    define_filter(w, "turn", "tr / @", "tr @ /");
    w.write("../.gitattributes", "*.rs filter=turn\n");
    w.write("a.rs", "// a\n");
    w.init();
    w.align();
    w.git(["add", "--all"]);
    w.write("a.rs", "// unstaged\n");
    staged(w).exits(0).says("no drift");
    w.remove("../.gitattributes");
    staged(w).exits(0).says("no drift");
}

#[test]
fn git_settings_change_no_result() {
    let w = &World::new(Server::Rc21);
    project(
        w,
        &[("a.rs", &[]), ("b.rs", &[]), ("中.rs", &[]), ("d.rs", &[])],
    );
    w.git(["mv", "b.rs", "c.rs"]);
    w.append("c.rs", "// more\n");
    w.append("中.rs", "// more\n");
    w.write("e.rs", source("e"));
    w.commit("Move");
    w.remove("a.rs");
    let commands = [
        "verify",
        "verify --since HEAD^",
        "refresh",
        "status --staged",
        "status --rev",
        "preset maintain",
    ];
    let results = || commands.map(|command| w.run(command.split(' ')).stdout);
    results();
    let expected = results();
    assert!(!expected[0].contains("never committed"));
    for setting in [
        "log.showRoot false",
        "log.follow true",
        "log.showSignature true",
        "log.diffMerges off",
        "log.decorate full",
        "format.pretty fuller",
        "i18n.logOutputEncoding UTF-16",
        "color.ui always",
        "core.quotePath true",
        "core.splitIndex true",
        "diff.autoRefreshIndex false",
        "diff.external false",
        "diff.noprefix true",
        "diff.orderFile absent",
        "diff.relative true",
        "diff.renameLimit 1",
        "diff.renames copies",
        "status.showUntrackedFiles no",
    ] {
        w.git(["config"].into_iter().chain(setting.split(' ')));
    }
    w.write("d.rs", w.read("d.rs"));
    assert_eq!(results(), expected);
    settle(
        w,
        &(line("e.rs", "New", &[]) + "move b.rs c.rs\nkeep c.rs\nkeep 中.rs\nremove a.rs"),
    );
}

#[test]
fn a_conflict_outside_the_indexed_folder_changes_no_verdict() {
    let w = &World::new(Server::Rc21);
    nest(w);
    w.aligned_index(1);
    for branch in ["theirs", "ours"] {
        w.git(["switch", "--quiet", "--create", branch, "main"]);
        w.write("../notes.txt", branch);
        w.commit(branch);
    }
    git(w, "merge theirs").exits(1);
    staged(w).exits(0).says("no drift");
    w.run(["status", "--exit-code", "--rev"]).exits(0);
    w.run(["verify", "--since", "main"]).exits(0);
}
