//! Printed commands and completions in real shells.

use std::{env, fs};

use camino::Utf8PathBuf;

use crate::support::{self, Run, Server, World};

pub const POWERSHELL_FLAGS: [&str; 4] = [
    "-NoProfile",
    "-NonInteractive",
    "-ExecutionPolicy",
    "Bypass",
];
const COMPLETIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/completions");

fn find(name: &str) -> Utf8PathBuf {
    let found = which::which(name).unwrap_or_else(|error| panic!("{name}: {error}"));
    found.try_into().unwrap()
}

pub fn powershell() -> Utf8PathBuf {
    find(&env::var("AOCI_DRIVER_TEST_POWERSHELL").unwrap_or("pwsh".into()))
}

/// On Windows the `bash` on PATH may be WSL's, so take the one that comes with Git.
fn bash() -> Utf8PathBuf {
    if !cfg!(windows) {
        return find("bash");
    }
    find("git")
        .ancestors()
        .map(|folder| folder.join("bin/bash.exe"))
        .find(|bash| bash.is_file())
        .expect("Git comes with no bash")
}

/// Loads and attests from outside the repository, with every name as awkward as Windows allows.
fn follow_next_lines(quoting: &str, run_line: impl Fn(&World, &str) -> Run) {
    let w = World::new(Server::Rc21);
    w.write("源码/重试 (1).rs", "fn retry() {}\n");
    w.aligned_index(40);
    w.set_env("AOCI_DRIVER_SHELL", quoting);
    let repo = w.root.join("it's ‘my’ $仓库 `a` [1] & (b); #c");
    fs::rename(&w.repo, &repo).unwrap();
    fs::create_dir(&w.repo).unwrap();
    let driver = w
        .root
        .join("程序 (x86)")
        .join(support::driver().file_name().unwrap());
    fs::create_dir(driver.parent().unwrap()).unwrap();
    fs::hard_link(support::driver(), &driver)
        .or_else(|_| fs::copy(support::driver(), &driver).map(drop))
        .unwrap();

    let start = [
        "preset",
        "overview",
        "--repo",
        repo.as_str(),
        "--max-bytes",
        "6000",
        "--session",
        "@a,b 1e3",
    ];
    let mut pages = vec![w.program(&driver, start).run()];
    while let Some(line) = pages
        .last()
        .unwrap()
        .exits(0)
        .next()
        .filter(|line| !line.contains(" FILE"))
    {
        pages.push(run_line(&w, line));
    }
    assert!(
        pages.len() > 1
            && pages
                .iter()
                .any(|page| page.stdout.contains("重试 (1).rs["))
    );
    w.write("answers", support::answer_challenge(&pages));
    let attest = pages
        .last()
        .unwrap()
        .next()
        .unwrap()
        .replace(" FILE", " answers")
        .replace(" N", " 90");
    run_line(&w, &attest).exits(0).says("attested: level 4");
}

#[test]
#[ignore = "needs bash"]
fn with_bash_next_lines_run_as_printed() {
    let bash = bash();
    follow_next_lines("posix", |w, line| {
        w.program(&bash, ["-s"]).stdin(line).run()
    });
}

#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_next_lines_run_as_printed() {
    let shell = powershell();
    follow_next_lines("powershell", |w, line| {
        w.program(
            &shell,
            [&POWERSHELL_FLAGS[..], &["-Command", line]].concat(),
        )
        .run()
    });
}

/// Runs `script` in the completions folder, where it should complete `aoci-driver install-aoci --mi`.
fn assert_completes(shell: Utf8PathBuf, flags: &[&str], script: &str) {
    let w = World::new(Server::Rc21);
    let run = w
        .program(&shell, [flags, &["-c", script]].concat())
        .cwd(COMPLETIONS)
        .run();
    run.exits(0).says("--mirror").never_says("--from");
}

#[test]
#[ignore = "needs bash"]
fn with_bash_completions_work() {
    let words = "COMP_WORDS=(aoci-driver install-aoci --mi) COMP_CWORD=2";
    let call = "$(complete -p aoci-driver | grep -o '_aoci[^ ]*') aoci-driver --mi install-aoci";
    assert_completes(
        bash(),
        &[],
        &format!(". ./aoci-driver.bash; {words}; {call}; echo ${{COMPREPLY[@]}}"),
    );
}

#[test]
#[ignore = "needs fish"]
fn with_fish_completions_work() {
    assert_completes(
        find("fish"),
        &[],
        "source aoci-driver.fish; complete -C 'aoci-driver install-aoci --mi'",
    );
}

#[test]
#[ignore = "needs PowerShell"]
fn with_pwsh_completions_work() {
    let expand =
        "(TabExpansion2 'aoci-driver install-aoci --mi' 29).CompletionMatches.CompletionText";
    assert_completes(
        powershell(),
        &POWERSHELL_FLAGS,
        &format!(". ./_aoci-driver.ps1; {expand}"),
    );
}

#[test]
#[ignore = "needs zsh"]
fn with_zsh_completions_are_parsed() {
    // zsh completes only on a terminal.
    World::new(Server::Rc21)
        .program(find("zsh"), ["-n", "_aoci-driver"])
        .cwd(COMPLETIONS)
        .run()
        .exits(0);
}
