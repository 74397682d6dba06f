//! What a shell command line reads and may write, judged by its words. This is no shell, and it expands no wildcard
//! or variable. A program that is not listed here may write anything.

use camino::{Utf8Path, Utf8PathBuf};

use super::shell_lexer;
use super::tool_use::{Effect, ToolUse, is_among};

/// The programs that an agent reads a file with, where it has a shell and no tool for that.
const READERS: &str = "cat sed head tail nl bat less more type gc get-content";
/// Other programs and keywords that change no source file. The driver and aoci write only the index.
const HARMLESS: &str = "ls dir tree pwd echo printf true false test [ [[ wc grep egrep fgrep rg find fd sort cut tr \
    diff cmp stat file du df which whoami date sleep jq basename dirname realpath readlink sha256sum export \
    for done fi } exit get-childitem gci get-item get-location test-path select-string sls select-object \
    measure-object write-output write-host aoci aoci-driver";
/// The programs that change the files which they are given.
const EDITORS: &str = "sed perl tee touch truncate set-content add-content out-file new-item";
const COPIERS: &str = "cp copy copy-item";
const REMOVERS: &str = "rm mv unlink del move ren remove-item move-item rename-item";
const SHELLS: &str = "sh bash zsh pwsh powershell";
const FOLDER_CHANGERS: &str = "cd pushd set-location push-location";
const FOLDER_RESTORERS: &str = "popd pop-location";
/// The programs that leave another one running.
const DETACHERS: &str = "nohup setsid start-process start-job";
/// What may stand before a program's name, as may `NAME=VALUE`.
const PREFIXES: &str = "if then else do { ! time env command";
/// Git's commands that leave the work tree alone.
const GIT_HARMLESS: &str = "status log diff show blame grep branch tag remote fetch push add config describe \
    shortlog reflog rev-parse rev-list ls-files ls-tree ls-remote cat-file merge-base check-ignore";
/// Git's commands that move commits and stashes in and out of the work tree, and make no edit of their own.
const GIT_CHECKOUTS: &str = "checkout switch restore pull merge rebase reset cherry-pick stash clone worktree submodule sparse-checkout commit";
/// Output that is redirected to one of these goes to no file.
const DEVICES: &str = "/dev/null /dev/stdout /dev/stderr $null nul";

/// Adds what `line` does to `tool`. The line starts in `folder`.
pub fn examine(tool: &mut ToolUse, line: &str, mut folder: Utf8PathBuf) {
    // The folders to return to: at the end of each open parenthesis, and for `cd -` or `popd`.
    let mut outer_folders: Vec<Utf8PathBuf> = Vec::new();
    let mut earlier_folders: Vec<Utf8PathBuf> = Vec::new();
    for command in shell_lexer::split(line) {
        if command.depth > outer_folders.len() {
            outer_folders.push(folder.clone());
        } else if command.depth < outer_folders.len() {
            folder = outer_folders.remove(command.depth);
        }
        tool.is_background |= command.is_background;
        if command.is_opaque {
            tool.runs_in(&folder, Effect::Anything);
        }
        for target in &command.redirects {
            if !is_among(DEVICES, target) {
                tool.runs_in(&folder, Effect::Anything);
                tool.written.push(tool.path(&folder, target));
            }
        }

        let is_prefix = |word: &&str| word.contains('=') || is_among(PREFIXES, word);
        let mut words = command
            .words
            .iter()
            .map(String::as_str)
            .skip_while(is_prefix);
        let Some(program) = words.next().map(program_name) else {
            continue;
        };
        let arguments: Vec<&str> = words.collect();
        let first_operand = operands(&arguments).next();
        if is_among(FOLDER_RESTORERS, program) || (program == "cd" && arguments == ["-"]) {
            folder = earlier_folders.pop().unwrap_or(folder);
        } else if is_among(FOLDER_CHANGERS, program) {
            tool.changes_folder = true;
            earlier_folders.push(folder.clone());
            // Claude Code reports the folder in which the command ended, so `folder` may be the target already.
            let target = tool.path(&folder, first_operand.unwrap_or("~"));
            if target.is_dir() {
                folder = target;
            }
        } else if is_among(SHELLS, program) && arguments.iter().any(|word| is_script_option(word)) {
            examine(tool, first_operand.unwrap_or_default(), folder.clone());
        } else if program == "apply_patch" && line.contains("*** ") {
            tool.add_patch(line, &folder);
        } else if program == "git" {
            examine_git(tool, &arguments, folder.clone());
        } else {
            examine_program(tool, program, &arguments, &folder);
        }
    }
}

fn examine_program(tool: &mut ToolUse, program: &str, arguments: &[&str], folder: &Utf8Path) {
    let mut paths: Vec<Utf8PathBuf> = operands(arguments)
        .map(|word| tool.path(folder, word))
        .collect();
    let is_reader = is_among(READERS, program);
    if is_reader {
        tool.opened.extend(paths.iter().cloned());
    }
    let has_writing_option = arguments.iter().any(|word| makes_it_write(program, word));
    if (is_reader || is_among(HARMLESS, program)) && !has_writing_option {
        return;
    }

    tool.runs_in(folder, Effect::Anything);
    tool.is_background |= is_among(DETACHERS, program);
    if is_among(REMOVERS, program) {
        tool.removed.extend(paths.iter().cloned());
        tool.written.extend(paths);
    } else if is_among(EDITORS, program) {
        tool.written.extend(paths);
    } else if is_among(COPIERS, program) {
        tool.written.extend(paths.pop());
    } else {
        tool.mentioned.extend(paths);
        // As in `--manifest-path=../other/Cargo.toml`.
        for (_, value) in arguments.iter().filter_map(|word| word.split_once('=')) {
            tool.mentioned.push(tool.path(folder, value));
        }
    }
}

fn examine_git(tool: &mut ToolUse, arguments: &[&str], mut folder: Utf8PathBuf) {
    let mut rest = arguments;
    let command = loop {
        match rest {
            ["-C", name, tail @ ..] => {
                folder = tool.path(&folder, name);
                rest = tail;
            }
            ["-c", _, tail @ ..] => rest = tail,
            [option, tail @ ..] if option.starts_with('-') => rest = tail,
            [command, tail @ ..] => {
                rest = tail;
                break *command;
            }
            [] => return,
        }
    };
    let paths: Vec<Utf8PathBuf> = operands(rest)
        .map(|word| tool.path(&folder, word))
        .collect();
    // Putting other bytes in chosen files is an edit, unlike a move to another commit.
    if is_among("checkout restore", command) && paths.iter().any(|path| path.exists()) {
        tool.runs_in(&folder, Effect::Anything);
        tool.written.extend(paths);
    } else if is_among(GIT_CHECKOUTS, command) {
        tool.runs_in(&folder, Effect::Checkout);
    } else if is_among(REMOVERS, command) {
        examine_program(tool, command, rest, &folder);
    } else if !is_among(GIT_HARMLESS, command) {
        tool.runs_in(&folder, Effect::Anything);
    }
}

/// True if `option` makes a program write that otherwise only reads.
fn makes_it_write(program: &str, option: &str) -> bool {
    let has_letter = |letter: char| {
        option.starts_with('-') && !option.starts_with("--") && option.contains(letter)
    };
    match program {
        "sed" => has_letter('i') || option.starts_with("--in-place"),
        "sort" | "tree" => has_letter('o') || option.starts_with("--output"),
        "find" => ["-delete", "-exec", "-ok", "-fprint", "-fls"]
            .iter()
            .any(|start| option.starts_with(start)),
        "fd" => has_letter('x') || has_letter('X') || option.starts_with("--exec"),
        _ => false,
    }
}

/// True for the option after which a shell takes a command line rather than a script's name.
fn is_script_option(word: &str) -> bool {
    is_among("-c -lc -ic -ec -command", word)
}

fn operands<'a>(arguments: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let words = arguments.iter().copied();
    words.filter(|word| !word.starts_with('-'))
}

/// The name without its folder and `.exe`. A script such as `./test.sh` keeps its extension, and so is not `test`.
fn program_name(word: &str) -> &str {
    let name = Utf8Path::new(word).file_name().unwrap_or(word);
    let is_local_script = word.contains('/') && Utf8Path::new(word).is_relative();
    if is_local_script && name != "aoci-driver" {
        return word;
    }
    name.strip_suffix(".exe").unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Environment;

    const ROOT: &str = env!("CARGO_MANIFEST_DIR");

    fn examined<'a>(env: &'a Environment, line: &str) -> ToolUse<'a> {
        let mut tool = ToolUse::new(env);
        examine(&mut tool, line, ROOT.into());
        tool
    }

    fn paths(names: &[&str]) -> Vec<Utf8PathBuf> {
        let root = Utf8Path::new(ROOT);
        names.iter().map(|name| root.join(name)).collect()
    }

    #[test]
    fn only_the_operands_of_a_reader_are_opened() {
        let env = Environment::default();
        for (line, operands) in [
            ("cat a.rs 'b c.rs' | grep d.rs", &["a.rs", "b c.rs"][..]),
            ("rm x.rs && sed -n '1,9p;q' a.rs", &["1,9p;q", "a.rs"]),
            ("Get-Content -Raw src\\a.rs\ngit add b.rs", &["src\\a.rs"]),
            ("cat b\\ c.rs \\\n  \\(d\\).rs", &["b c.rs", "(d).rs"]),
            ("# what's here\ncat a#.rs # and b.rs", &["a#.rs"]),
            ("if true; then LANG=C cat a.rs 2>&1; fi", &["a.rs"]),
            ("bash -lc 'cat \"a.rs\"'", &["a.rs"]),
            ("cd src/ && cat a.rs", &["src/a.rs"]),
            ("(cd src && cat a.rs); (cat b.rs)", &["src/a.rs", "b.rs"]),
            ("cd src; cat a.rs; cd -; cat b.rs", &["src/a.rs", "b.rs"]),
            ("pushd src; cat a.rs; popd; cat b.rs", &["src/a.rs", "b.rs"]),
            (
                r#"cat "a \"b\".rs" "src\c.rs""#,
                &["a \"b\".rs", "src\\c.rs"],
            ),
            ("cd been-there && cat a.rs", &["a.rs"]),
            ("apply_patch <<END\n*** Update File: a.rs\nEND", &["a.rs"]),
            ("cat <<'END' >c.rs\nmore a.rs\nEND\ncat b.rs", &["b.rs"]),
            ("echo 'cat a.rs'; cargo test", &[]),
        ] {
            assert_eq!(examined(&env, line).opened, paths(operands), "{line}");
        }
    }

    #[test]
    fn a_line_may_write_unless_each_command_is_known_not_to() {
        let env = Environment::default();
        for (line, effect) in [
            ("ls -l | wc -l; git -C src --no-pager log", Effect::Nothing),
            ("rg 'a > b' 2>/dev/null && sed -n 1p a", Effect::Nothing),
            ("aoci-driver submit - <<E\nrm a > b\nE", Effect::Nothing),
            ("git fetch && git switch side; ls", Effect::Checkout),
            ("git pull && make", Effect::Anything),
            ("git apply fix.patch", Effect::Anything),
            ("git checkout side", Effect::Checkout),
            ("git checkout side -- Cargo.toml", Effect::Anything),
            ("git restore .", Effect::Anything),
            ("apply_patch < fix.patch", Effect::Anything),
            (r#"grep "say(\"a > b\")" c.js"#, Effect::Nothing),
            (r#"echo "say(\"hi\")" >> c.js"#, Effect::Anything),
            (r"echo $'it\'s' > c.js", Effect::Anything),
            ("cat <<E\nrm a", Effect::Anything),
            ("echo a>b.rs", Effect::Anything),
            ("cat <<E > b.rs\nE", Effect::Anything),
            ("sed -Ei.bak s/a/b/ c.rs", Effect::Anything),
            ("find . -name '*.rs' -delete", Effect::Anything),
            ("echo \"$(make)\"", Effect::Anything),
            ("echo $(make)", Effect::Anything),
            ("bash test", Effect::Anything),
            ("./test", Effect::Anything),
        ] {
            assert_eq!(examined(&env, line).effect, effect, "{line}");
        }
    }

    #[test]
    fn only_a_trailing_ampersand_is_the_background() {
        let env = Environment::default();
        assert!(examined(&env, "make >log 2>&1 &").is_background);
        for line in ["make && make", "make &>log", "& 'my tool.exe' build"] {
            assert!(!examined(&env, line).is_background, "{line}");
        }
    }
}
