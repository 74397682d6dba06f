//! Prints the end of an invocation: a headline, a body within the output limit and a next step, or one JSON object.

use std::ffi::OsString;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::console::print;
use super::context::Context;
use super::report::{Form, Report};
use super::{overflow, saved_command};
use crate::base::{Exit, Next, Result, Shell, Status, pages, text};

/// With more notes than this, they move into the body, which can be paged.
const MAX_NOTES: usize = 12;
/// cmd.exe takes 8,191 characters, and the program's path and the carried flags need some of them.
const MAX_COMMAND_BYTES: usize = 4_000;
/// A usage error quotes what was typed, which may be of any length. These keep it within every host's limit.
const MAX_USAGE_LINES: usize = 30;
const MAX_USAGE_LINE_BYTES: usize = 300;

/// True if the call itself went wrong. Exit 1 is an answer, such as drift, and not an error.
pub fn is_error(outcome: &Result<Report>) -> bool {
    outcome.as_ref().is_err_and(|error| error.exit != Exit::No)
}

/// Prints `report` with the notes that were collected. As text, an error goes to stderr.
pub fn finish(ctx: &Context, report: Report, is_error: bool) -> Exit {
    let mut notes = Vec::new();
    for note in ctx.console.close() {
        notes.push(ctx.detail(&note));
    }
    if ctx.flags.json {
        let next = report.next.as_ref().map(|next| ctx.spell(next));
        let mut json = as_json(&report, next, &notes);
        if ctx.settings.shell == Shell::Powershell {
            json = ascii_json(&json);
        }
        return print(&mut io::stdout(), &[&json], report.exit);
    }
    if report.form == Form::Raw {
        for note in notes {
            ctx.console.note_now(note);
        }
        return print(&mut io::stdout(), &[&report.body], report.exit);
    }

    let note_line = |note: &String| format!("note: {}\n", text::escape_line(note));
    let mut output = TextOutput {
        ctx,
        report,
        notes: notes.iter().map(note_line).collect(),
        is_error,
    };
    if let Some(limit) = ctx.settings.output_limit(output.report.exit) {
        output = output.fit(limit);
    }
    output.print()
}

/// A report as text. Its frame is all but the body: the first line, the notes and the `next:` line.
struct TextOutput<'a> {
    ctx: &'a Context,
    report: Report,
    /// Whole lines.
    notes: Vec<String>,
    is_error: bool,
}

impl TextOutput<'_> {
    fn first_line(&self) -> String {
        let prefix = if self.is_error { "error: " } else { "" };
        let line = format!("{prefix}{}", self.report.headline);
        format!("{}\n", text::escape_line(&line))
    }

    fn next_line(&self) -> String {
        match &self.report.next {
            Some(next) => format!("next: {}\n", self.ctx.spell(next)),
            None => String::new(),
        }
    }

    fn frame_bytes(&self) -> usize {
        self.first_line().len() + self.notes.concat().len() + self.next_line().len()
    }

    fn exceeds(&self, limit: usize) -> bool {
        let bytes = self.frame_bytes() + self.report.body.len();
        let lines = self.report.body.lines().count() + self.notes.len() + 2;
        bytes > limit || lines > pages::MAX_LINES
    }

    /// Brings the output within `limit` bytes. What does not fit is saved, and `next:` leads to it.
    fn fit(mut self, limit: usize) -> Self {
        if self.report.form == Form::Paged {
            // The page is cut already, and its text matters more than a note.
            while self.exceeds(limit) && !self.notes.is_empty() {
                self.notes.pop();
            }
            return self;
        }
        self.report = shorten_next(self.ctx, self.report, limit / 4);
        if self.exceeds(limit) {
            self.shorten_frame(limit / 8);
            let frame_bytes = self.frame_bytes();
            let first_page = overflow::begin(self.ctx, self.report, frame_bytes);
            self.report = self.ctx.or_error(first_page);
        }
        self
    }

    /// Moves a first line or notes of more than `bytes` into the body.
    fn shorten_frame(&mut self, bytes: usize) {
        let headline = text::escape_line(&self.report.headline).into_owned();
        if headline.len() > bytes {
            self.report.headline = text::cut(&headline, bytes);
            self.report.body.insert_str(0, &(headline + "\n"));
        }
        if self.notes.len() > MAX_NOTES || self.notes.concat().len() > bytes {
            self.report.body.extend(self.notes.drain(..));
        }
    }

    fn print(&self) -> Exit {
        let stream: &mut dyn Write = if self.is_error {
            &mut io::stderr()
        } else {
            &mut io::stdout()
        };
        let parts: [&str; 4] = [
            &self.first_line(),
            &self.report.body,
            &self.notes.concat(),
            &self.next_line(),
        ];
        print(stream, &parts, self.report.exit)
    }
}

/// Replaces a next step that is longer than `bytes`, or too long to type, with one that runs it from a file.
fn shorten_next(ctx: &Context, mut report: Report, bytes: usize) -> Report {
    let limit = bytes.min(MAX_COMMAND_BYTES);
    let is_long = |next: &mut Next| ctx.settings.shell.join(&next.words).len() > limit;
    let Some(long) = report.next.take_if(is_long) else {
        return report;
    };
    match saved_command::shorten(ctx, &long) {
        Some(short) => report.next(short),
        None => report.line(format!("Then run: {}", ctx.spell(&long))),
    }
}

fn as_json(report: &Report, next: Option<String>, notes: &[String]) -> String {
    let mut object: Value = json!({
        "ok": report.exit == Exit::Done, "status": report.status, "next": next, "exit_code": report.exit as u8,
        "message": report.headline, "text": report.body, "notes": notes,
    });
    for (name, value) in &report.fields {
        object[name] = value.clone();
    }
    format!("{object}\n")
}

/// The same JSON in ASCII. PowerShell decodes a pipe by the console's code page, which is rarely UTF-8.
pub fn ascii_json(json: &str) -> String {
    let mut ascii = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(char::from(byte)),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}

/// Prints clap's help, version or usage error.
pub fn usage(error: &clap::Error, argv: &[OsString]) -> Exit {
    let rendered = error.render().to_string();
    let exit = if error.use_stderr() {
        Exit::Usage
    } else {
        Exit::Done
    };
    if argv.iter().any(|word| word == "--json") {
        let (first, rest) = rendered.split_once('\n').unwrap_or((&rendered, ""));
        let status = if error.use_stderr() {
            Status::BadUsage
        } else {
            Status::Help
        };
        let report = Report::new(exit, status, first.trim_start_matches("error: ")).block(rest);
        return print(&mut io::stdout(), &[&as_json(&report, None, &[])], exit);
    }
    if error.use_stderr() {
        let mut message = Report::new(exit, Status::BadUsage, "");
        for line in rendered.lines().take(MAX_USAGE_LINES) {
            message = message.line(text::cut(line, MAX_USAGE_LINE_BYTES));
        }
        return print(&mut io::stderr(), &[&message.body], exit);
    }
    // A closed pipe is the reader's choice.
    let _ = error.print();
    exit
}
