//! install.ps1, on a pretended Windows where there is no real one: its variables, and a file for its registry.

use std::fs;

use camino::Utf8PathBuf;

use super::{
    archives::{Member, pack, sum, utf16},
    host::Host,
    shells::{POWERSHELL_FLAGS, powershell},
};
use crate::support::{self, Run, Server, World, sha256};

const WRAPPER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/install/fake-registry.ps1"
);
const NAME: &str = "aoci-driver_1.2.3_windows_amd64.zip";
const USER_PATH: &str = r"%USERPROFILE%\bin;C:\工具";

struct Windows {
    w: World,
    shell: Utf8PathBuf,
    folder: Utf8PathBuf,
    user_path: Utf8PathBuf,
}

impl Windows {
    fn new() -> Self {
        let (shell, w) = (powershell(), World::new(Server::Rc21));
        let (app_data, user_path) = (
            w.home.join("it's 张三 [1]"),
            w.scratch("user-path", USER_PATH),
        );
        w.set_env("LOCALAPPDATA", &app_data);
        w.set_env("PROCESSOR_ARCHITECTURE", "AMD64");
        w.set_env("USER_PATH_FILE", &user_path);
        Self {
            folder: app_data.join("Programs").join("aoci-driver"),
            w,
            shell,
            user_path,
        }
    }

    fn install(&self, args: &[&str]) -> Run {
        self.w
            .program(
                &self.shell,
                [&POWERSHELL_FLAGS[..], &["-File", WRAPPER], args].concat(),
            )
            .run()
    }

    fn archive(&self, program: &[u8]) -> Utf8PathBuf {
        let bytes = pack(
            NAME,
            &[
                Member::File("../escaped", b"x"),
                Member::File("aoci-driver.exe", program),
            ],
        );
        self.w.scratch("SHA256SUMS", utf16(&sum(NAME, &bytes)));
        self.w.scratch(NAME, bytes)
    }

    fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .folder
            .read_dir_utf8()
            .unwrap()
            .map(|e| e.unwrap().file_name().into())
            .collect();
        names.sort();
        names
    }
}

#[test]
fn the_script_is_ascii() {
    assert!(
        include_str!("../../install.ps1").is_ascii(),
        "Windows PowerShell 5.1 would misread it"
    );
}

#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_installs_upgrades_and_uninstalls() {
    let pc = Windows::new();
    let archive = pc.archive(&fs::read(support::driver()).unwrap());
    pc.install(&["-From", archive.as_str()])
        .exits(0)
        .says("installed aoci-driver 0.")
        .says("bundle install");
    let upgrade = pc.install(&["-From", archive.as_str(), "-NoBundle"]);
    upgrade.exits(0).never_says("added").never_says("bundle");
    assert_eq!(
        pc.w.read(&pc.user_path),
        format!("{USER_PATH};{}", pc.folder)
    );
    assert_eq!(pc.files(), ["_aoci-driver.ps1", "aoci-driver.exe"]);
    let next = [
        &POWERSHELL_FLAGS[..],
        &["-Command", upgrade.next().unwrap()],
    ]
    .concat();
    pc.w.program(&pc.shell, next).run().says("git version");

    pc.install(&["-Uninstall"]).exits(0).says("removed");
    assert_eq!(pc.w.read(&pc.user_path), USER_PATH);
    assert!(!pc.folder.exists());
}

#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_installs_from_a_release() {
    let pc = Windows::new();
    let (host, bytes) = (
        Host::start(),
        fs::read(pc.archive(&fs::read(support::driver()).unwrap())).unwrap(),
    );
    host.put(
        "/r/SHA256SUMS",
        sum(&format!("{NAME}.sbom.json"), b"sbom") + &sum(NAME, &bytes),
    );
    host.put(&format!("/r/{NAME}"), bytes);
    let mirror = format!("{}/moved/r/", host.url);

    host.state().cuts = [1000].into();
    pc.install(&["-Release", &mirror]).exits(1).says(NAME);
    assert!(!pc.folder.exists());
    pc.install(&["-Mirror", &mirror, "-NoModifyPath"])
        .exits(0)
        .says("installed aoci-driver 0.");
    assert_eq!(pc.w.read(&pc.user_path), USER_PATH);

    pc.w.set_env("PROCESSOR_ARCHITEW6432", "ARM64");
    pc.install(&["-Release", &mirror])
        .exits(1)
        .says("lists no archive for windows_arm64");
    pc.w.set_env("AOCI_DRIVER_OFFLINE", "1");
    pc.install(&["-Release", &mirror])
        .exits(1)
        .says("AOCI_DRIVER_OFFLINE is set");
}

#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_a_failed_upgrade_keeps_the_earlier_program() {
    let pc = Windows::new();
    let program = pc.folder.join("aoci-driver.exe");
    pc.w.write(&program, "earlier");
    let archive = pc.archive(b"#!/bin/sh\nexit 1\n");
    pc.install(&["-From", archive.as_str()])
        .exits(1)
        .says("does not run on this machine");
    pc.install(&["-From", archive.as_str(), "-Sha256", &sha256("another")])
        .exits(1)
        .says(format!(
            "has SHA-256 {}",
            sha256(fs::read(&archive).unwrap())
        ));
    pc.w.scratch("SHA256SUMS", sum(&format!("{NAME}.sbom.json"), b"sbom"));
    pc.install(&["-From", archive.as_str()])
        .exits(1)
        .says("does not list");
    assert_eq!(pc.w.read(&program), "earlier");
    assert_eq!(pc.files(), ["aoci-driver.exe"]);
    assert_eq!(pc.w.read(&pc.user_path), USER_PATH);
}

#[cfg(unix)]
#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_the_bundle_goes_in_and_out_on_request() {
    let pc = Windows::new();
    let archive = pc.archive(b"#!/bin/sh\necho \"echo $*\"\n");
    pc.install(&["-From", archive.as_str(), "-Bundle", "-Profile", "web"])
        .exits(0)
        .says("bundle install --profile web");
    pc.install(&["-Uninstall", "-Bundle"])
        .exits(0)
        .says("echo bundle uninstall");
}
