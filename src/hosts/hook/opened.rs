//! The files that a tool call has read or edited, as the call names them.

use camino::Utf8PathBuf;

use super::event::Event;

/// The programs that an agent reads a file with, where it has a shell and no tool for that.
const READERS: &str = "cat sed head tail nl bat less more type gc get-content";
const PATCH_HEADINGS: [&str; 2] = ["*** Update File: ", "*** Move to: "];
const MOST_FILES: usize = 40;

/// Some of them may be no files at all, such as the script of a `sed`.
pub fn paths(event: &Event) -> Vec<Utf8PathBuf> {
    let argument = |name: &str| event.tool_input[name].as_str();
    let command = argument("command").unwrap_or_default();
    let tool = event.tool_name.as_deref().unwrap_or_default();
    let names = match tool.to_ascii_lowercase().as_str() {
        "read" | "edit" | "write" | "multiedit" | "notebookedit" | "str_replace_editor" => {
            let named = ["file_path", "notebook_path", "path"].map(argument);
            named.into_iter().flatten().map(str::to_owned).collect()
        }
        "apply_patch" => patched(command),
        "bash" | "pwsh" | "powershell" => printed(command),
        _ => Vec::new(),
    };
    let folder = event.cwd.join(argument("workdir").unwrap_or_default());
    let names = names.iter().take(MOST_FILES);
    names.map(|name| folder.join(name)).collect()
}

fn patched(patch: &str) -> Vec<String> {
    let mut names = Vec::new();
    for line in patch.lines() {
        let name = PATCH_HEADINGS
            .iter()
            .find_map(|lead| line.strip_prefix(lead));
        names.extend(name.map(|name| name.trim().to_owned()));
    }
    names
}

/// The operands of each reader in a command line. This is no shell: it knows quotes and separators, and expands nothing.
fn printed(line: &str) -> Vec<String> {
    let (mut operands, mut word) = (Vec::new(), String::new());
    // `None` until the present command's first word has been seen.
    let (mut is_reader, mut quote) = (None, None);
    // After a `cd` the next path is a folder. What follows `<<` is a document, and no command.
    let (mut folder, mut is_cd) = (Utf8PathBuf::new(), false);
    let line = line.split("<<").next().unwrap_or_default();
    for c in line.chars().chain(['\n']) {
        let ends_command = ";|&()\n".contains(c);
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '\'' || c == '"' => quote = Some(c),
            None if ends_command || c.is_whitespace() => {
                let word = std::mem::take(&mut word);
                let is_named = |reader: &str| reader.eq_ignore_ascii_case(&word);
                match is_reader {
                    _ if word.is_empty() => {}
                    None => {
                        is_cd = ["cd", "pushd", "set-location"].into_iter().any(is_named);
                        is_reader = Some(READERS.split(' ').any(is_named));
                    }
                    Some(_) if is_cd => folder.push(word),
                    Some(true) if !word.starts_with('-') => {
                        operands.push(folder.join(word).into_string())
                    }
                    Some(_) => {}
                }
                is_reader = is_reader.filter(|_| !ends_command);
            }
            _ => word.push(c),
        }
    }
    operands
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_operands_of_a_reader_count() {
        for (line, operands) in [
            ("cat a.rs 'b c.rs' | grep d.rs", &["a.rs", "b c.rs"][..]),
            ("rm x.rs && sed -n '1,9p;q' a.rs", &["1,9p;q", "a.rs"]),
            (
                "Get-Content -Raw \"src\\a.rs\"\ngit add b.rs",
                &["src\\a.rs"],
            ),
            ("cd /web/ && cat a.rs", &["/web/a.rs"]),
            ("cat <<END\nmore a.rs\nEND", &[]),
            ("echo 'cat a.rs'; cargo test", &[]),
        ] {
            assert_eq!(super::printed(line), operands, "{line}");
        }
    }
}
