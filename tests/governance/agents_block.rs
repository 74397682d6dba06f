//! The driver's block in `AGENTS.md`.

use std::fs;

use crate::support::{self, Server, World};

const INSTALL: [&str; 4] = ["bundle", "install", "--host", "agents"];
const UNINSTALL: [&str; 4] = ["bundle", "uninstall", "--host", "agents"];
const BEGIN: &str = "<!-- aoci-driver:begin -->";
const END: &str = "<!-- aoci-driver:end -->";

fn bytes(w: &World) -> Vec<u8> {
    fs::read(w.path("AGENTS.md")).unwrap()
}

fn indexed(locale: &str) -> World {
    let w = World::new(Server::Rc21);
    w.aoci_cli(["init", "--locale", locale]).exits(0);
    w.aoci_cli(["scan"]).exits(0);
    w
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn init_writes_it_in_the_language_of_the_index_and_outside_aocis_markers() {
    for (locale, replaces) in [
        ("en-US", "replace aoci's MCP"),
        ("zh-CN", "取代 aoci 的 MCP"),
    ] {
        support::for_servers(&[Server::Rc21, Server::Real], |w| {
            w.write("AGENTS.md", "# Ours\n");
            w.run(["init", "--locale", locale]).exits(0);
            let text = w.read("AGENTS.md");
            let (block, rest) = text.split_once(END).unwrap();
            for words in [
                BEGIN,
                replaces,
                "brief",
                "preset overview",
                "preset maintain PATH",
            ] {
                assert!(block.contains(words), "{words} in {block}");
            }
            assert!(
                rest.starts_with("\n\n# Ours\n\n<!-- aoci:begin -->"),
                "{rest}"
            );
            w.run(["init"]).exits(0).never_says("now tells");
            w.run(INSTALL).exits(0).says("already has");
            assert_eq!(w.read("AGENTS.md"), text);
        });
    }
}

#[test]
fn every_other_byte_stays_and_the_block_is_in_the_files_encoding() {
    let text = "# 规则\n\nBe kind.";
    let mut files = support::as_saved(text).to_vec();
    files.push(encoding_rs::GBK.encode(text).0.into_owned());
    files.push(b"---\ntitle: Rules\n---\n\n\n# Rules\n".to_vec());
    files.push(format!("Do not touch `{BEGIN}`.\n").into());
    files.push(Vec::new());
    for (locale, heading) in [("en-US", "AOCI from a shell"), ("zh-CN", "中使用 AOCI")] {
        let w = indexed(locale);
        for original in &files {
            w.write("AGENTS.md", original);
            w.run(INSTALL).exits(0).says("added");
            let installed = bytes(&w);
            assert!(installed.len() - original.len() <= 1000);
            let unmarked = match str::from_utf8(original) {
                Ok(_) => encoding_rs::UTF_8,
                Err(_) => encoding_rs::GBK,
            };
            let (before, ..) = unmarked.decode(original);
            let (after, _, is_malformed) = unmarked.decode(&installed);
            assert!(!is_malformed && after.contains(heading), "{after}");
            assert_eq!(
                after.contains(&format!("{BEGIN}\r\n")),
                before.contains('\r')
            );
            assert_eq!(after.starts_with("---"), before.starts_with("---"));

            w.run(INSTALL).exits(0).says("already has");
            assert_eq!(bytes(&w), installed);
            w.run(UNINSTALL).exits(0).says("removed");
            assert_eq!(&bytes(&w), original);
            w.run(UNINSTALL).exits(0).says("has no block");
        }
    }
}

#[test]
fn what_aoci_appends_during_init_is_in_the_files_encoding_too() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.write("AGENTS.md", utf16("\u{feff}# Ours\r\n"));
        w.run(["init"]).exits(0);
        let bytes = bytes(w);
        let (text, _, is_malformed) = encoding_rs::UTF_16LE.decode(&bytes);
        assert!(
            !is_malformed && text.ends_with("<!-- aoci:end -->\r\n"),
            "{text}"
        );
        assert!(text.starts_with(BEGIN) && text.contains("# Ours\r\n"));
    });
}

#[test]
fn the_index_follows_the_file_as_it_comes_and_goes() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.aligned_index(1);
        w.run(["doctor"])
            .exits(0)
            .says("warn agents: ")
            .says("--host agents");
        for command in [INSTALL, UNINSTALL] {
            let changed = w.run(command);
            let next = changed.exits(0).next().unwrap();
            assert!(next.contains("preset maintain AGENTS.md"), "{next}");
            w.author_all(changed).last().unwrap().exits(0);
            assert!(w.is_aligned());
            assert_eq!(w.entry("AGENTS.md").is_some(), command == INSTALL);
            assert_eq!(w.run(command).exits(0).next(), None);
        }
        assert!(!w.exists("AGENTS.md"));
    });
}

#[test]
fn the_next_step_orders_only_that_file_from_any_folder() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    w.write("src/AGENTS.md", "# Older drift\n");
    let installed = w.cmd(INSTALL).cwd("src").run();
    let order = w.next(&installed).cwd("src").run();
    assert_eq!(support::listed(order.exits(0)), ["AGENTS.md"]);
}

#[test]
fn init_adds_it_to_an_index_in_use_unless_aocis_section_was_removed() {
    let w = indexed("en-US");
    w.finish(w.maintain());
    let init = w.run(["init"]);
    w.finish(
        init.says("now tells agents")
            .says("1 entry to write")
            .clone(),
    );
    w.write("AGENTS.md", "# Ours\n");
    w.run(["init"]).exits(0);
    assert_eq!(w.read("AGENTS.md"), "# Ours\n");
}

#[test]
fn an_edited_block_is_saved_before_it_is_replaced() {
    let w = indexed("en-US");
    w.run(INSTALL).exits(0);
    w.run(["doctor"]).says("ok   agents: ");
    let current = w.read("AGENTS.md");
    w.write(
        "AGENTS.md",
        current.replace("- Manual", "- Ask Li first\n- Manual"),
    );
    w.run(["doctor"])
        .exits(0)
        .says("is not the one that this aoci-driver writes");
    let updated = w.run(INSTALL);
    let (_, rest) = updated
        .says("updated")
        .stdout
        .split_once("saved in ")
        .unwrap();
    assert!(
        w.read(rest.lines().next().unwrap())
            .contains("Ask Li first")
    );
    assert_eq!(w.read("AGENTS.md"), current);
}

#[test]
fn a_block_inside_aocis_markers_is_moved_out() {
    let w = indexed("en-US");
    let aocis = w.read("AGENTS.md");
    w.run(INSTALL).exits(0);
    let current = w.read("AGENTS.md");
    let block = current.strip_suffix(&aocis).unwrap();
    w.write(
        "AGENTS.md",
        aocis.replace("<!-- aoci:end", &format!("{block}<!-- aoci:end")),
    );
    w.run(INSTALL).exits(0).says("updated");
    assert_eq!(w.read("AGENTS.md"), current);
}

#[test]
fn a_file_that_cannot_take_the_block_is_left_alone() {
    let w = indexed("zh-CN");
    for (original, cause) in [
        (
            format!("{BEGIN}\nOur own rules\n").into_bytes(),
            "do not pair up",
        ),
        (utf16("no byte order mark\n"), "Save it as UTF-8"),
        (b"caf\xe9\n".to_vec(), "Save it as UTF-8"),
    ] {
        w.write("AGENTS.md", &original);
        assert_ne!(w.run(INSTALL).says(cause).exit, 0);
        w.remove(".aoci/baseline.json");
        w.run(["init", "--keep-all"])
            .exits(0)
            .says("agents were not told");
        assert_eq!(bytes(&w), original);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_repository() {
    let w = indexed("en-US");
    let link_to = |target: &str| {
        w.remove("AGENTS.md");
        std::os::unix::fs::symlink(target, w.path("AGENTS.md")).unwrap();
    };
    w.write("CLAUDE.md", "# Ours\n");
    link_to("CLAUDE.md");
    w.run(INSTALL).exits(0).says("CLAUDE.md");
    assert!(w.path("AGENTS.md").is_symlink() && w.read("CLAUDE.md").starts_with(BEGIN));

    let outside = w.scratch("notes.md", "mine\n");
    link_to(outside.as_str());
    w.run(INSTALL).exits(1).says("left alone");
    assert_eq!(w.read(outside), "mine\n");
}
