//! `install-aoci --from`, and what every install must keep.

use std::fs;
use std::sync::LazyLock;

use camino::Utf8PathBuf;
use serde_json::Value;

use super::archives::Member;
use super::archives::pack;
use super::archives::sum;
use super::archives::utf16;
use super::release::FILE_NAME;
use crate::support::Run;
use crate::support::Server;
use crate::support::World;
use crate::support::for_each_server;
use crate::support::sha256;
use crate::support::{self};

pub static PROGRAM: LazyLock<Vec<u8>> = LazyLock::new(|| fs::read(support::standin()).unwrap());
const FORMATS: [&str; 2] = ["aoci.tar.gz", "aoci.zip"];
const EARLIER_SETTINGS: &str = "{\"governance\": \"strict\", \"mine\": [1]}";

pub fn program_path(w: &World) -> Utf8PathBuf {
    w.dsh_home.join("aoci-driver/bin").join(FILE_NAME)
}

fn settings_path(w: &World) -> Utf8PathBuf {
    w.dsh_home.join("aoci-driver.json")
}

/// A machine with an earlier install, on which nothing is downloaded until a test names its own host.
pub fn machine() -> World {
    let w = World::new(Server::Rc21);
    w.unset_env("AOCI_BIN");
    w.set_env("AOCI_DRIVER_OFFLINE", "1");
    w.write(program_path(&w), "the earlier aoci");
    w.write(settings_path(&w), EARLIER_SETTINGS);
    w
}

#[track_caller]
pub fn assert_untouched(w: &World) {
    assert_eq!(w.read(program_path(w)), "the earlier aoci");
    assert_eq!(w.read(settings_path(w)), EARLIER_SETTINGS);
}

#[track_caller]
pub fn assert_installed(w: &World) {
    assert!(fs::read(program_path(w)).unwrap() == *PROGRAM);
    let settings: Value = serde_json::from_str(&w.read(settings_path(w))).unwrap();
    assert_eq!(settings["binarySha256"], sha256(&*PROGRAM));
    assert_eq!(
        (&settings["governance"], &settings["mine"][0]),
        (&"strict".into(), &1.into())
    );
}

fn install(w: &World, name: &str, members: &[Member]) -> Run {
    let archive = pack(name, members);
    w.scratch("SHA256SUMS", sum(name, &archive));
    w.run(["install-aoci", "--from", w.scratch(name, archive).as_str()])
}

#[test]
fn the_installed_aoci_is_found_used_and_pinned() {
    for_each_server(|w| {
        w.aligned_index(2);
        w.unset_env("AOCI_BIN");
        let program = fs::read(&w.aoci).unwrap();
        let run = install(
            w,
            "aoci.tar.gz",
            &[
                Member::File("LICENSE", b"terms"),
                Member::File(FILE_NAME, &program),
            ],
        );
        run.exits(0)
            .says("installed aoci 0.")
            .says("licence: FSL-1.1-MIT")
            .says(sha256(&program));
        w.next(&run).run().exits(0);
        w.run(["verify"]).exits(0).says("aligned");

        w.append(program_path(w), "tampered");
        w.run(["verify"])
            .exits(3)
            .says("does not have the pinned SHA-256");
    });
}

#[test]
fn only_the_program_is_taken_from_either_format() {
    for (name, path) in [
        (FORMATS[0], format!("./{FILE_NAME}")),
        (FORMATS[1], format!("release/{FILE_NAME}")),
    ] {
        let w = machine();
        install(
            &w,
            name,
            &[
                Member::File("assets/logo.jpg", b"logo"),
                Member::File(&path, &PROGRAM),
            ],
        )
        .exits(0);
        assert_installed(&w);
        let folder = program_path(&w).parent().unwrap().read_dir_utf8().unwrap();
        let mut left: Vec<_> = folder
            .map(|entry| entry.unwrap().file_name().to_owned())
            .collect();
        left.sort();
        assert_eq!(left, [".lock", FILE_NAME]);
    }
}

#[test]
fn a_bad_archive_changes_nothing() {
    let program = Member::File(FILE_NAME, b"a program");
    let twin = format!("other/{FILE_NAME}");
    let cases: [(&[Member], &str); 8] = [
        (
            &[program, Member::File("../escaped", b"x")],
            "unsafe path ../escaped",
        ),
        (
            &[Member::File("/escaped", b"x"), program],
            "unsafe path /escaped",
        ),
        (
            &[program, Member::File(r"a\..\..\escaped", b"x")],
            "unsafe path",
        ),
        (
            &[program, Member::File("C:escaped", b"x")],
            "unsafe path C:escaped",
        ),
        (
            &[Member::Link(FILE_NAME, "elsewhere")],
            "is not a regular file",
        ),
        (&[program, Member::File(&twin, b"x")], "more than one"),
        (
            &[Member::File("README.md", b"x")],
            "is it for another system?",
        ),
        (&[program], "--version"),
    ];
    let w = machine();
    for name in FORMATS {
        for (members, cause) in cases {
            install(&w, name, members)
                .exits(3)
                .says(cause)
                .says("Nothing was installed or changed.");
            assert_untouched(&w);
        }
        let page = w.scratch(name, "<html>Sign in to this network</html>");
        let digest = sha256(w.read(&page));
        w.run(["install-aoci", "--from", page.as_str(), "--sha256", &digest])
            .exits(3)
            .says("cannot unpack");
        assert_untouched(&w);
    }
}

#[test]
fn an_aoci_below_the_minimum_is_not_installed() {
    let w = machine();
    w.set_env("AOCI_STANDIN_VERSION", "0.1.0-rc9");
    install(&w, FORMATS[0], &[Member::File(FILE_NAME, &PROGRAM)])
        .exits(3)
        .says("older than the minimum 0.1.0-rc21");
    assert_untouched(&w);
}

#[test]
fn the_pin_is_taken_back_when_the_program_cannot_be_placed() {
    let w = machine();
    fs::remove_file(program_path(&w)).unwrap();
    w.write(program_path(&w).join("in-the-way"), "");
    install(&w, FORMATS[0], &[Member::File(FILE_NAME, &PROGRAM)])
        .exits(3)
        .says("cannot rename");
    assert_eq!(w.read(settings_path(&w)), EARLIER_SETTINGS);
}

#[test]
fn a_running_aoci_is_upgraded() {
    let w = machine();
    install(&w, FORMATS[0], &[Member::File(FILE_NAME, &PROGRAM)]).exits(0);
    w.init();
    let mut command = w.program(&program_path(&w), ["mcp"]).into_command();
    let mut serving = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    install(&w, FORMATS[1], &[Member::File(FILE_NAME, &PROGRAM)]).exits(0);
    assert!(serving.try_wait().unwrap().is_none());
    assert_installed(&w);
    serving.wait().unwrap();
}

#[test]
fn the_digest_comes_from_the_whole_name_in_sums_as_people_save_them() {
    let (w, name) = (machine(), "我的 aoci.tar.gz");
    let archive = pack(name, &[Member::File(FILE_NAME, &PROGRAM)]);
    let (digest, path) = (sha256(&archive), w.scratch(name, &archive));
    let from = ["install-aoci", "--from", path.as_str()];
    w.run(from).exits(2).says("SHA256SUMS").says("--sha256");

    let sbom = sum(&format!("{name}.sbom.json"), &archive);
    w.scratch("SHA256SUMS", &sbom);
    w.run(from).exits(3).says("has no digest for");
    w.scratch("SHA256SUMS", sbom + &sum(name, b"another archive"));
    w.run(from)
        .exits(3)
        .says("does not have the expected SHA-256")
        .says(&digest);
    assert_untouched(&w);
    w.run(
        [
            &from[..],
            &["--sha256", &format!("sha256:{}", digest.to_uppercase())],
        ]
        .concat(),
    )
    .exits(0);

    let sbom = sum(&format!("{name}.sbom.json"), b"sbom");
    w.scratch(
        "SHA256SUMS",
        utf16(&format!("\n{sbom} {} *{name} \n", digest.to_uppercase())),
    );
    w.run(from).exits(0);
    assert_installed(&w);
}

#[test]
fn bad_arguments_are_named() {
    let w = machine();
    w.run(["install-aoci", "--from", "gone.zip"])
        .exits(2)
        .says("gone.zip, which is not a file");
    w.run(["install-aoci", "--sha256", "abc"])
        .exits(2)
        .says("64 hex digits");
    w.run(["install-aoci", "--version", "../1"])
        .exits(2)
        .says("a version looks like");
    w.run(["install-aoci", "--mirror", "D:/downloads"])
        .exits(2)
        .says("not an http or https address");
    assert_untouched(&w);
}

#[test]
fn a_variable_that_outranks_the_install_is_pointed_out() {
    let w = World::new(Server::Rc21);
    install(&w, FORMATS[0], &[Member::File(FILE_NAME, &PROGRAM)])
        .exits(0)
        .says("note: AOCI_BIN still names");
}
