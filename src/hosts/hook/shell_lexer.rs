//! Splits a command line of a POSIX shell or of PowerShell into simple commands.

use std::iter::Peekable;
use std::mem::take;
use std::str::Chars;

/// One simple command of a line.
#[derive(Default)]
pub struct Command {
    pub words: Vec<String>,
    /// The targets of `>` and `>>`.
    pub redirects: Vec<String>,
    /// Whether its words may hide other commands: it has a `$(…)` in quotes, backticks, or a quote or a here-document
    /// whose end was not found.
    pub is_opaque: bool,
    pub is_background: bool,
    /// How many parentheses are open around it. Each parenthesis ends a command, so this changes by one at a time.
    pub depth: usize,
}

pub fn split(line: &str) -> Vec<Command> {
    let mut lexer = Lexer {
        rest: line.chars().peekable(),
        commands: Vec::new(),
        command: Command::default(),
        word: String::new(),
        role: Role::default(),
        depth: 0,
        delimiters: Vec::new(),
    };
    while let Some(c) = lexer.rest.next() {
        lexer.read(c);
    }
    lexer.end_command();
    lexer.commands
}

/// What the word that is being read stands for.
#[derive(Default)]
enum Role {
    #[default]
    Argument,
    RedirectTarget,
    HereDocumentDelimiter,
}

struct Lexer<'a> {
    rest: Peekable<Chars<'a>>,
    commands: Vec<Command>,
    command: Command,
    word: String,
    role: Role,
    depth: usize,
    /// The last line of each here-document that starts after the present line.
    delimiters: Vec<String>,
}

impl Lexer<'_> {
    fn read(&mut self, c: char) {
        match c {
            '\'' | '"' => self.read_quoted(c),
            '`' => self.command.is_opaque = true,
            '#' if self.word.is_empty() => while self.rest.next_if(|c| *c != '\n').is_some() {},
            // Before any other character, a backslash is part of a Windows path.
            '\\' => match self.rest.next_if(|c| " \n'\"()[]&".contains(*c)) {
                Some('\n') => {}
                escaped => self.word.push(escaped.unwrap_or(c)),
            },
            '>' => self.read_redirect(),
            '<' => {
                self.end_word();
                if self.skip('<') && !self.skip('<') {
                    self.skip('-');
                    self.role = Role::HereDocumentDelimiter;
                }
            }
            '&' if self.rest.peek() == Some(&'>') => self.end_word(),
            '&' => {
                self.end_word();
                // Before a command, `&` is PowerShell's call operator.
                self.command.is_background = !self.skip('&') && !self.command.words.is_empty();
                self.end_command();
            }
            ';' | '|' => self.end_command(),
            '(' => {
                self.end_command();
                self.depth += 1;
            }
            ')' => {
                self.end_command();
                self.depth = self.depth.saturating_sub(1);
            }
            '\n' => {
                self.end_command();
                self.skip_here_documents();
            }
            _ if c.is_whitespace() => self.end_word(),
            _ => self.word.push(c),
        }
    }

    /// Consumes the next character if it is `expected`, and says whether it was.
    fn skip(&mut self, expected: char) -> bool {
        self.rest.next_if_eq(&expected).is_some()
    }

    fn read_quoted(&mut self, quote: char) {
        let is_double = quote == '"';
        while let Some(c) = self.rest.next() {
            match c {
                _ if c == quote => return,
                '\\' if is_double => {
                    let escaped = self.rest.next_if(|c| "\"\\$`".contains(*c));
                    self.word.push(escaped.unwrap_or(c));
                    continue;
                }
                '`' if is_double => self.command.is_opaque = true,
                '$' if is_double && self.rest.peek() == Some(&'(') => self.command.is_opaque = true,
                _ => {}
            }
            self.word.push(c);
        }
        self.command.is_opaque = true;
    }

    fn read_redirect(&mut self) {
        // The `2` of `2>` names a stream, and is no argument.
        if self.word.chars().all(|c| c.is_ascii_digit()) {
            self.word.clear();
        }
        self.end_word();
        self.skip('>');
        if self.skip('&') {
            self.rest.next_if(char::is_ascii_digit);
        } else {
            self.role = Role::RedirectTarget;
        }
    }

    fn skip_here_documents(&mut self) {
        for delimiter in take(&mut self.delimiters) {
            let mut has_ended = false;
            while !has_ended && self.rest.peek().is_some() {
                let line: String = self.rest.by_ref().take_while(|c| *c != '\n').collect();
                has_ended = line.trim() == delimiter;
            }
            self.command.is_opaque |= !has_ended;
        }
    }

    fn end_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        let word = take(&mut self.word);
        match take(&mut self.role) {
            Role::Argument => self.command.words.push(word),
            Role::RedirectTarget => self.command.redirects.push(word),
            Role::HereDocumentDelimiter => self.delimiters.push(word),
        }
    }

    fn end_command(&mut self) {
        self.end_word();
        self.command.depth = self.depth;
        self.commands.push(take(&mut self.command));
    }
}
