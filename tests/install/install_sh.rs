//! install.sh, with a home folder of its own.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::LazyLock;

use camino::Utf8Path;
use camino::Utf8PathBuf;

use super::archives::Member;
use super::archives::pack;
use super::archives::sum;
use super::archives::utf16;
use super::host::Host;
use super::release::asset_name;
use crate::support::Run;
use crate::support::Server;
use crate::support::World;
use crate::support::sha256;
use crate::support::{self};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/install.sh");
/// A program that only says what it was asked.
const ECHO: &[u8] = b"#!/bin/sh\necho \"echo $*\"\n";
static NAME: LazyLock<String> =
    LazyLock::new(|| format!("aoci-driver{}", &asset_name("1.2.3")[4..]));

fn sh(w: &World, args: &[&str]) -> Run {
    w.program(Utf8Path::new("/bin/sh"), args).run()
}

fn archive(w: &World, program: &[u8]) -> Utf8PathBuf {
    let bytes = pack(
        &NAME,
        &[
            Member::File("LICENSE", b"terms"),
            Member::File("aoci-driver", program),
        ],
    );
    w.scratch("SHA256SUMS", sum(&NAME, &bytes));
    w.scratch(&NAME, bytes)
}

fn program(w: &World) -> Utf8PathBuf {
    w.home.join(".local/bin/aoci-driver")
}

#[test]
fn installs_upgrades_and_uninstalls_under_an_awkward_name() {
    let w = World::new(Server::Rc21);
    let (prefix, bashrc) = (w.home.join("it's $my 程序"), w.home.join(".bashrc"));
    w.set_env("SHELL", "/bin/zsh");
    w.write(&bashrc, "alias l=ls");
    let install = |archive: Utf8PathBuf| {
        sh(
            &w,
            &[
                SCRIPT,
                "--from",
                archive.as_str(),
                &format!("--prefix={prefix}"),
            ],
        )
    };

    install(archive(&w, ECHO))
        .exits(0)
        .says("installed echo --version")
        .says("bundle install");
    let run = install(archive(&w, &fs::read(support::driver()).unwrap()));
    run.exits(0)
        .says("installed aoci-driver 0.")
        .never_says("added");
    sh(&w, &["-c", run.next().unwrap()]).says("git version");
    assert!(
        w.read(prefix.join("share/man/man1/aoci-driver.1"))
            .contains(".TH aoci-driver")
    );
    assert!(
        w.read(prefix.join("share/zsh/site-functions/_aoci-driver"))
            .starts_with("#compdef")
    );
    for file in [".profile", ".bashrc", ".zshenv"] {
        let found = sh(
            &w,
            &["-c", &format!(". ~/{file} && command -v aoci-driver")],
        );
        assert_eq!(found.stdout, format!("{prefix}/bin/aoci-driver\n"));
    }
    // A new one would hide ~/.profile from bash.
    assert!(!w.exists(w.home.join(".bash_profile")));

    sh(&w, &[SCRIPT, "--uninstall", "--prefix", prefix.as_str()])
        .exits(0)
        .says("removed");
    assert_eq!(w.read(&bashrc), "alias l=ls\n");
    assert_eq!(
        sh(&w, &["-c", "find \"$0\" -type f", prefix.as_str()]).stdout,
        ""
    );
}

#[test]
fn installs_from_a_release_when_piped_into_a_shell() {
    let (w, host) = (World::new(Server::Rc21), Host::start());
    let bytes = fs::read(archive(&w, ECHO)).unwrap();
    let others = sum(&format!("{}.sbom.json", *NAME), b"sbom")
        + &sum("aoci-driver_1.2.3_windows_amd64.zip", b"zip");
    host.put("/r/SHA256SUMS", others + &sum(&NAME, &bytes));
    host.put(&format!("/r/{}", *NAME), bytes);
    let piped = |args: &[&str]| {
        w.program(Utf8Path::new("/bin/sh"), [&["-s", "--"], args].concat())
            .stdin(fs::read(SCRIPT).unwrap())
            .run()
    };
    let mirror = format!("{}/moved/r/", host.url);

    piped(&[]).exits(2).says("not in a checkout");
    piped(&["--release", &host.url])
        .exits(1)
        .says("could not download");
    piped(&[
        "--mirror",
        &mirror,
        "--no-modify-path",
        "--bundle",
        "--profile",
        "my web",
    ])
    .exits(0)
    .says("echo bundle install --profile my web");
    assert!(w.exists(program(&w)) && !w.exists(w.home.join(".profile")));

    w.set_env("AOCI_DRIVER_OFFLINE", "1");
    piped(&["--mirror", &mirror])
        .exits(1)
        .says("AOCI_DRIVER_OFFLINE is set");
}

#[test]
fn a_failed_upgrade_keeps_the_earlier_program() {
    let w = World::new(Server::Rc21);
    w.write(program(&w), "earlier");
    let path = archive(&w, b"#!/bin/sh\nexit 1\n");
    let from = [SCRIPT, "--from", path.as_str()];
    sh(&w, &from).exits(1).says("does not run on this machine");

    let digest = sha256(fs::read(archive(&w, ECHO)).unwrap());
    w.scratch("SHA256SUMS", sum(&NAME, b"another archive"));
    sh(&w, &from)
        .exits(1)
        .says(format!("has SHA-256 {digest}, not"));
    w.scratch("SHA256SUMS", format!("{digest}  {}.sbom.json\n", *NAME));
    sh(&w, &from).exits(2).says("does not list");
    sh(&w, &[SCRIPT, "--frm"])
        .exits(2)
        .says("unknown option --frm");
    sh(&w, &[SCRIPT, "--from"])
        .exits(2)
        .says("--from needs a value");
    assert_eq!(w.read(program(&w)), "earlier");
    assert_eq!(program(&w).parent().unwrap().read_dir().unwrap().count(), 1);

    sh(&w, &[&from[..], &["--sha256", &digest]].concat()).exits(0);
    w.scratch(
        "SHA256SUMS",
        utf16(&format!("{} *{}\n", digest.to_uppercase(), *NAME)),
    );
    sh(&w, &from).exits(0);
    assert_eq!(
        fs::metadata(program(&w)).unwrap().permissions().mode() & 0o777,
        0o755
    );
}
