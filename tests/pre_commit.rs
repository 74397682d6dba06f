//! The hooks in `.pre-commit-hooks.yaml`, through pre-commit itself where it is installed.

use std::env;

use crate::support::{self, Run, Server, World};

const MANIFEST: &str = include_str!("../.pre-commit-hooks.yaml");

/// The value of `key` in the hook called `id`.
fn setting(id: &str, key: &str) -> &'static str {
    let (_, hook) = MANIFEST.split_once(&format!("- id: {id}\n")).unwrap();
    let (_, value) = hook.split_once(&format!("  {key}: ")).unwrap();
    value.lines().next().unwrap()
}

#[test]
fn each_built_hook_has_a_twin_that_builds_nothing() {
    for built in ["aoci-status", "aoci-push", "aoci-verify"] {
        let installed = format!("{built}-installed");
        assert_eq!(setting(built, "language"), "rust");
        assert_eq!(setting(&installed, "language"), "system");
        for key in ["entry", "pass_filenames", "always_run", "stages"] {
            assert_eq!(setting(&installed, key), setting(built, key), "{key}");
        }
    }
}

/// Makes a repository that offers the hooks, and a configuration that uses the installed ones.
fn configure(w: &World) {
    let manifest = w.scratch("hooks/.pre-commit-hooks.yaml", MANIFEST);
    let hooks = manifest.parent().unwrap().as_str();
    w.git(["-C", hooks, "init", "--quiet"]);
    w.git(["-C", hooks, "add", "--all"]);
    w.git(["-C", hooks, "commit", "--quiet", "--message", "Offer hooks"]);
    let head = w.git(["-C", hooks, "rev-parse", "HEAD"]);
    let config = serde_json::json!({"repos": [{
        "repo": hooks,
        "rev": head.trim(),
        "hooks": [{"id": "aoci-status-installed"}, {"id": "aoci-push-installed"}, {"id": "aoci-verify-installed"}],
    }]});
    w.write(".pre-commit-config.yaml", config.to_string());
}

#[test]
#[ignore = "needs pre-commit"]
fn with_precommit_the_installed_hooks_gate_a_commit_and_a_push() {
    let pre_commit = which::which("pre-commit").expect("pre-commit is not installed");
    let w = World::new(Server::Rc21);
    let mut folders = vec![support::driver().parent().unwrap().into()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    w.set_env("PATH", env::join_paths(folders).unwrap().to_str().unwrap());
    configure(&w);
    let files = w.aligned_index(2);
    let run = |stage: &str| -> Run {
        let args = ["run", "--all-files", "--hook-stage", stage];
        w.program(pre_commit.to_str().unwrap(), args).run()
    };

    run("pre-commit").exits(0).says("(estimate)");
    run("pre-push").exits(0).says("AOCI index is aligned");
    w.git(["rm", "--quiet", &files[0]]);
    run("pre-commit").exits(1).says(&files[0]);
    run("pre-push").exits(1).says(&files[0]);

    // The work tree is whole again, and the commit that is pushed is not.
    let stale = w.commit("Delete a source");
    w.git(["checkout", "--quiet", "HEAD^"]);
    let range = ["--from-ref", "HEAD", "--to-ref", &stale];
    let push = ["run", "aoci-push-installed", "--hook-stage", "pre-push"];
    let pushed = w.program(pre_commit.to_str().unwrap(), push).args(range);
    pushed
        .run()
        .exits(1)
        .says("drift in commit")
        .says(&files[0]);
}
