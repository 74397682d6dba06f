//! The files that a tool call has read or edited, as the call names them.

use std::mem::take;

use camino::{Utf8Path, Utf8PathBuf};

use super::event::Event;

/// The programs that an agent reads a file with, where it has a shell and no tool for that.
const READERS: &str = "cat sed head tail nl bat less more type gc get-content";
const SHELLS: &str = "sh bash zsh pwsh powershell";
const FOLDER_CHANGERS: &str = "cd pushd set-location";
/// What may stand before a command's name, as may `NAME=VALUE`.
const PREFIXES: &str = "if then else do { ! time env command";
const PATCH_HEADINGS: [&str; 2] = ["*** Update File: ", "*** Move to: "];
const MOST_FILES: usize = 40;

/// Some of them may be no files at all, such as the script of a `sed`.
pub fn paths(event: &Event) -> Vec<Utf8PathBuf> {
    let argument = |name: &str| event.tool_input[name].as_str();
    let command = argument("command").unwrap_or_default();
    let folder = event.cwd.join(argument("workdir").unwrap_or_default());
    let tool = event.tool_name.as_deref().unwrap_or_default();
    let mut paths = match tool.to_ascii_lowercase().as_str() {
        "read" | "edit" | "write" | "multiedit" | "notebookedit" | "str_replace_editor" => {
            let named = ["file_path", "notebook_path", "path"].map(argument);
            Vec::from_iter(named.into_iter().flatten().map(|name| folder.join(name)))
        }
        "apply_patch" => patched(command, &folder),
        "bash" | "pwsh" | "powershell" => in_shell(command, folder),
        _ => Vec::new(),
    };
    paths.truncate(MOST_FILES);
    paths
}

fn patched(patch: &str, folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let mut paths = Vec::new();
    for line in patch.lines() {
        let name = PATCH_HEADINGS
            .iter()
            .find_map(|lead| line.strip_prefix(lead));
        paths.extend(name.map(|name| folder.join(name.trim())));
    }
    paths
}

/// The operands of each reader in a command line, and the files of a patch that it applies.
fn in_shell(line: &str, mut folder: Utf8PathBuf) -> Vec<Utf8PathBuf> {
    let mut paths = Vec::new();
    for words in commands(line) {
        let is_prefix = |word: &&String| word.contains('=') || is_among(PREFIXES, word);
        let mut words = words.iter().skip_while(is_prefix);
        let program = words
            .next()
            .and_then(|word| Utf8Path::new(word).file_stem());
        let mut operands = words.filter(|word| !word.starts_with('-'));
        match program.unwrap_or_default() {
            name if is_among(READERS, name) => paths.extend(operands.map(|it| folder.join(it))),
            name if is_among(SHELLS, name) => {
                let script = operands.next().map_or("", String::as_str);
                paths.extend(in_shell(script, folder.clone()));
            }
            name if is_among(FOLDER_CHANGERS, name) => {
                // Claude Code tells the folder that the command has ended in, so we may be there already.
                let there = operands.next().map(|name| folder.join(name));
                folder = there.filter(|there| there.is_dir()).unwrap_or(folder);
            }
            "apply_patch" => paths.extend(patched(line, &folder)),
            _ => {}
        }
        if paths.len() >= MOST_FILES {
            break;
        }
    }
    paths
}

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

/// The words of each command, up to a `<<`, where a document follows. This is no shell, and expands nothing.
fn commands(line: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
    let line = line.split("<<").next().unwrap_or_default();
    let (mut rest, mut quote) = (line.chars().chain(['\n']).peekable(), None);
    while let Some(c) = rest.next() {
        let ends_command = ";|&()\n".contains(c);
        match quote {
            Some(open) if c == open => quote = None,
            Some(_) => word.push(c),
            None if c == '\'' || c == '"' => quote = Some(c),
            None if c == '#' && word.is_empty() => while rest.next_if(|c| *c != '\n').is_some() {},
            // Before anything else, a backslash is part of a Windows path.
            None if c == '\\' => match rest.next_if(|c| " \n'\"()[]&".contains(*c)) {
                Some('\n') => {}
                escaped => word.push(escaped.unwrap_or(c)),
            },
            None if ends_command || c.is_whitespace() => {
                words.extend(Some(take(&mut word)).filter(|word| !word.is_empty()));
                if ends_command {
                    commands.push(take(&mut words));
                }
            }
            None => word.push(c),
        }
    }
    commands
}

#[cfg(test)]
mod tests {
    use camino::Utf8Path;

    #[test]
    fn only_the_operands_of_a_reader_count() {
        let root = Utf8Path::new(env!("CARGO_MANIFEST_DIR"));
        for (line, operands) in [
            ("cat a.rs 'b c.rs' | grep d.rs", &["a.rs", "b c.rs"][..]),
            ("rm x.rs && sed -n '1,9p;q' a.rs", &["1,9p;q", "a.rs"]),
            ("Get-Content -Raw src\\a.rs\ngit add b.rs", &["src\\a.rs"]),
            ("cat b\\ c.rs \\\n  \\(d\\).rs", &["b c.rs", "(d).rs"]),
            ("# what's here\ncat a#.rs # and b.rs", &["a#.rs"]),
            ("if true; then LANG=C /bin/cat a.rs; fi", &["a.rs"]),
            ("bash -lc 'cat \"a.rs\"'", &["a.rs"]),
            ("cd src/ && cat a.rs", &["src/a.rs"]),
            ("cd been-there && cat a.rs", &["a.rs"]),
            ("apply_patch <<END\n*** Update File: a.rs\nEND", &["a.rs"]),
            ("cat <<END\nmore a.rs\nEND", &[]),
            ("echo 'cat a.rs'; cargo test", &[]),
        ] {
            let paths = Vec::from_iter(operands.iter().map(|name| root.join(name)));
            assert_eq!(super::in_shell(line, root.into()), paths, "{line}");
        }
    }
}
