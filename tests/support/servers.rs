//! The programs under test, and running one scenario against each server.

use std::fmt;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};

use super::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    /// The stand-in as aoci 0.1.0-rc21.
    Rc21,
    /// The stand-in as aoci 0.2, from its third candidate on.
    Late,
    /// The aoci that `AOCI_DRIVER_TEST_AOCI` names.
    Real,
}

impl fmt::Display for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub fn for_each_server(scenario: impl Fn(&World)) {
    for_servers(&[Server::Rc21, Server::Late, Server::Real], scenario);
}

pub fn for_each_standin(scenario: impl Fn(&World)) {
    for_servers(&[Server::Rc21, Server::Late], scenario);
}

/// Runs `scenario` in a new world for each server. The real one is left out unless it is named.
pub fn for_servers(servers: &[Server], scenario: impl Fn(&World)) {
    let mut servers = servers.to_vec();
    servers.retain(|&server| server != Server::Real || real_aoci().is_some());
    assert!(
        !servers.is_empty(),
        "no server to run against: set AOCI_DRIVER_TEST_AOCI"
    );
    insta::allow_duplicates! {
        for server in servers {
            // Shown only when the test fails.
            eprintln!("--- against {server}");
            let world = World::new(server);
            if server == Server::Real {
                speed_up_real_aoci(&world);
            }
            scenario(&world);
        }
    }
}

/// Most of a scenario's time on a real aoci goes to starting it. This saves one start, and shortens the others.
fn speed_up_real_aoci(w: &World) {
    // A start takes a third less processor time with one thread and rarer garbage collection.
    w.set_env("GOGC", "1000");
    w.set_env("GOMAXPROCS", "1");
    w.set_env("AOCI_DRIVER_ENV_PASSTHROUGH", "GOGC,GOMAXPROCS");

    // The driver asks a program for its version once, and caches the answer.
    const CACHE: &str = "state/aoci/cache/binary.json";
    static CHECKED: OnceLock<String> = OnceLock::new();
    let checked = CHECKED.get_or_init(|| {
        let first = World::new(Server::Real);
        first.run(["tools"]).exits(0);
        first.read(first.dsh_home.join(CACHE))
    });
    w.write(w.dsh_home.join(CACHE), checked);
}

pub fn driver() -> &'static Utf8Path {
    Utf8Path::new(env!("CARGO_BIN_EXE_aoci-driver"))
}

pub fn real_aoci() -> Option<Utf8PathBuf> {
    let named = std::env::var("AOCI_DRIVER_TEST_AOCI")
        .ok()
        .filter(|path| !path.is_empty())?;
    let found = which::which(&named)
        .unwrap_or_else(|error| panic!("AOCI_DRIVER_TEST_AOCI={named}: {error}"));
    Some(found.try_into().unwrap())
}

pub fn standin() -> &'static Utf8Path {
    static PROGRAM: LazyLock<Utf8PathBuf> = LazyLock::new(build_standin);
    &PROGRAM
}

/// `cargo test` builds examples but `cargo test --test NAME` does not, so Cargo is asked.
fn build_standin() -> Utf8PathBuf {
    let folder = driver().parent().unwrap();
    let program = folder.join(format!("examples/standin{}", std::env::consts::EXE_SUFFIX));
    if is_fresh(&program) {
        return program;
    }
    let profile = folder
        .file_name()
        .filter(|&name| name != "debug")
        .unwrap_or("dev");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--example",
        "standin",
        "--profile",
        profile,
        "--target-dir",
    ]);
    cargo
        .arg(folder.parent().unwrap())
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    // Build scripts watch the variables that Cargo gave this test, and would run again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    if !cfg!(feature = "download") {
        cargo.arg("--no-default-features");
    }
    let output = cargo.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    program
}

fn is_fresh(program: &Utf8Path) -> bool {
    let Ok(built) = program.metadata().and_then(|data| data.modified()) else {
        return false;
    };
    let mut unseen = vec![Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/standin")];
    while let Some(path) = unseen.pop() {
        match path.read_dir_utf8() {
            Ok(children) => unseen.extend(children.map(|child| child.unwrap().into_path())),
            Err(_) if path.metadata().unwrap().modified().unwrap() > built => return false,
            Err(_) => {}
        }
    }
    true
}
