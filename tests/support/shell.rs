//! Following printed commands as an agent's POSIX shell would.

use camino::Utf8Path;

use super::{Cmd, Run, World};

impl World {
    /// The command on the `next:` line of `run`.
    #[track_caller]
    pub fn next(&self, run: &Run) -> Cmd<'_> {
        self.shell_line(
            run.next()
                .unwrap_or_else(|| panic!("no next: line:\n{run}")),
        )
    }

    /// One printed command, with `aoci-driver` and `aoci` meaning the programs under test.
    #[track_caller]
    pub fn shell_line(&self, line: &str) -> Cmd<'_> {
        let words = split(line);
        let (program, args) = words.split_first().expect("an empty command");
        match Utf8Path::new(program).file_stem() {
            Some("aoci-driver") => self.cmd(args),
            _ if program == "aoci" => self.program(&self.aoci, args),
            _ => self.program(program, args),
        }
    }

    /// Follows `next:` lines until one needs the agent's own input, none is left, or a call fails.
    pub fn read_all(&self, first: Run) -> Vec<Run> {
        let mut runs = vec![first];
        while let Some(last) = runs.last()
            && last.exit == 0
            && last
                .next()
                .is_some_and(|line| !split(line).iter().any(|word| word == "FILE"))
        {
            assert!(runs.len() < 1000, "the next: lines never end:\n{last}");
            runs.push(self.next(last).run());
        }
        runs
    }
}

/// Splits words. Anything that a shell would expand or act on is a bug in the printed line.
#[track_caller]
fn split(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            (None, '\'' | '"') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, ' ') => words.extend(word.take()),
            (None, '\\') => word.get_or_insert_default().extend(characters.next()),
            (Some('"'), '\\') if characters.as_str().starts_with(['"', '\\', '$', '`']) => {
                word.get_or_insert_default().extend(characters.next());
            }
            (None | Some('"'), '$' | '`')
            | (None, ';' | '&' | '|' | '<' | '>' | '(' | ')' | '*' | '?' | '[') => {
                panic!("a shell would act on the {character} in: {line}")
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    assert!(quote.is_none(), "an open quote in: {line}");
    words.extend(word);
    words
}
