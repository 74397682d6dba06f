//! A command for the caller to run, and its spelling for the caller's shell.
//!
//! A step is kept as words until it is printed, because only the command line's layer knows where the programs
//! are and which flags must be carried along.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Program {
    Driver,
    Aoci,
    Git,
    /// The first word names the program.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Next {
    pub program: Program,
    pub words: Vec<String>,
}

impl Next {
    pub fn new(program: Program, words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            program,
            words: words.into_iter().map(|word| word.to_string()).collect(),
        }
    }

    pub fn driver(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::new(Program::Driver, words)
    }

    pub fn aoci(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::new(Program::Aoci, words)
    }

    pub fn git(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::new(Program::Git, words)
    }

    pub fn maintain() -> Self {
        Self::driver(["preset", "maintain"])
    }

    pub fn merge() -> Self {
        Self::driver(["merge"])
    }

    pub fn verify() -> Self {
        Self::driver(["verify"])
    }

    pub fn words(self, words: impl IntoIterator<Item = impl ToString>) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    pub fn word(mut self, word: impl ToString) -> Self {
        self.words.push(word.to_string());
        self
    }

    /// Adds `--flag value`. A flag given here replaces the one that would be carried along.
    pub fn flag(self, flag: &str, value: impl ToString) -> Self {
        self.word(flag).word(value)
    }

    /// Adds flags at the end, but before a `--`, after which they would be taken for paths.
    pub fn insert_flags(&mut self, flags: impl IntoIterator<Item = String>) {
        let separator = self.words.iter().position(|word| word == "--");
        let end = separator.unwrap_or(self.words.len());
        self.words.splice(end..end, flags);
    }

    /// Adds the flag that removes the time budget.
    pub fn lift_budget(self) -> Self {
        self.flag("--time-budget", 0)
    }
}

/// The quoting rules that printed commands follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Shell {
    #[default]
    Posix,
    Powershell,
}

impl Shell {
    /// Joins `words` into a line that the shell splits into the same words.
    pub fn join(self, words: &[String]) -> String {
        let line = words
            .iter()
            .map(|word| self.quote(word))
            .collect::<Vec<_>>()
            .join(" ");
        // PowerShell takes a quoted first word for a string unless the call operator precedes it.
        if self == Self::Powershell && line.starts_with(['\'', '"']) {
            format!("& {line}")
        } else {
            line
        }
    }

    pub fn quote(self, word: &str) -> String {
        let plain = |c: char| c.is_alphanumeric() || "_-./:=+".contains(c);
        if !word.is_empty() && word.chars().all(plain) {
            return word.to_owned();
        }
        if word.contains(super::text::is_unsafe) || word.contains("##") {
            return self.quote_with_escapes(word);
        }
        match self {
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            Self::Powershell => {
                let mut quoted = String::from('\'');
                for c in word.chars() {
                    quoted.push(c);
                    // PowerShell also closes a string at a typographic quote.
                    if matches!(c, '\'' | '\u{2018}'..='\u{201b}') {
                        quoted.push(c);
                    }
                }
                quoted + "'"
            }
        }
    }

    /// Quotes a word that could forge a line of output, by writing its special characters as numeric escapes.
    fn quote_with_escapes(self, word: &str) -> String {
        let mut escaped = String::new();
        for c in word.chars() {
            if c.is_alphanumeric() || " _-./".contains(c) {
                escaped.push(c);
            } else if self == Self::Posix {
                for byte in c.to_string().bytes() {
                    escaped += &format!("\\x{byte:02x}");
                }
            } else {
                for unit in c.encode_utf16(&mut [0; 2]) {
                    escaped += &format!("$([char]{unit})");
                }
            }
        }
        match self {
            Self::Posix => format!("$'{escaped}'"),
            Self::Powershell => format!("\"{escaped}\""),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(words: &[&str]) -> Vec<String> {
        words.iter().map(|word| word.to_string()).collect()
    }

    #[test]
    fn each_shell_gets_its_own_quoting() {
        let line = words(&[
            "C:/my tools/d.exe",
            "--repo",
            "it's/仓库",
            "a\nb",
            "文件.rs",
        ]);
        assert_eq!(
            Shell::Posix.join(&line),
            r"'C:/my tools/d.exe' --repo 'it'\''s/仓库' $'a\x0ab' 文件.rs"
        );
        assert_eq!(
            Shell::Powershell.join(&line),
            r#"& 'C:/my tools/d.exe' --repo 'it''s/仓库' "a$([char]10)b" 文件.rs"#
        );
    }
}
