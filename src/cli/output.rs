//! How an invocation ends: one verdict, a bounded body and a next step, or one JSON object.

use std::ffi::OsString;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::console::print;
use super::context::Context;
use super::report::{Form, Report};
use super::{overflow, saved_command};
use crate::base::{Exit, Next, Result, Shell, Status, pages, text};

/// More notes than this join the body.
const MOST_NOTES: usize = 12;

pub fn finish(ctx: &Context, outcome: Result<Report>) -> Exit {
    // A no is an answer, like drift. Only a fault of the call itself goes to stderr.
    let is_fault = outcome.as_ref().is_err_and(|error| error.exit != Exit::No);
    let mut report = ctx.or_error(outcome);
    let notes: Vec<_> = ctx
        .console
        .close()
        .iter()
        .map(|note| ctx.detail(note))
        .collect();
    if ctx.flags.json {
        let next = report.next.as_ref().map(|next| ctx.spell(next));
        let mut json = as_json(&report, next, &notes);
        if ctx.settings.shell == Shell::Powershell {
            json = ascii_json(&json);
        }
        return print(&mut io::stdout(), &[&json], report.exit);
    }
    if report.form == Form::Raw {
        notes.iter().for_each(|note| ctx.console.note_now(note));
        return print(&mut io::stdout(), &[&report.body], report.exit);
    }
    let mut notes: Vec<_> = notes
        .iter()
        .map(|note| format!("note: {}\n", text::inert(note)))
        .collect();
    let frame = |report: &Report| {
        let lead = if is_fault { "error: " } else { "" };
        let head = format!("{}\n", text::inert(&format!("{lead}{}", report.verdict)));
        let next = report
            .next
            .as_ref()
            .map(|next| format!("next: {}\n", ctx.spell(next)));
        [head, next.unwrap_or_default()]
    };
    let frame_bytes =
        |report: &Report, notes: &[String]| frame(report).concat().len() + notes.concat().len();
    if let Some(max) = ctx.settings.max_bytes {
        let overflows = |report: &Report, notes: &[String]| {
            frame_bytes(report, notes) + report.body.len() > max
                || report.body.lines().count() + notes.len() + 2 > pages::MAX_LINES
        };
        if report.form == Form::Paged {
            // The page is cut already, and its text matters more than a note.
            while overflows(&report, &notes) && notes.pop().is_some() {}
        } else {
            report = shorten_next(ctx, report, max / 4);
            if overflows(&report, &notes) {
                report = shorten_frame(report, &mut notes, max / 8);
                let bytes = frame_bytes(&report, &notes);
                report = ctx.or_error(overflow::begin(ctx, report, bytes));
            }
        }
    }
    let [head, next] = frame(&report);
    let stream: &mut dyn Write = if is_fault {
        &mut io::stderr()
    } else {
        &mut io::stdout()
    };
    print(
        stream,
        &[&head, &report.body, &notes.concat(), &next],
        report.exit,
    )
}

/// Replaces a next step whose own words are longer than `bytes`, or than cmd.exe takes.
fn shorten_next(ctx: &Context, mut report: Report, bytes: usize) -> Report {
    let is_long = |next: &mut Next| ctx.settings.shell.join(&next.words).len() > bytes.min(4_000);
    let Some(long) = report.next.take_if(is_long) else {
        return report;
    };
    match saved_command::shorten(ctx, &long) {
        Some(short) => report.next(short),
        None => report.line(format!("Then run: {}", ctx.spell(&long))),
    }
}

/// Moves a verdict or notes of more than `bytes` into the body, which is paged.
fn shorten_frame(mut report: Report, notes: &mut Vec<String>, bytes: usize) -> Report {
    let verdict = text::inert(&report.verdict).into_owned();
    if verdict.len() > bytes {
        report.verdict = text::cut(&verdict, bytes);
        report.body.insert_str(0, &(verdict + "\n"));
    }
    if notes.len() > MOST_NOTES || notes.concat().len() > bytes {
        report.body.extend(notes.drain(..));
    }
    report
}

fn as_json(report: &Report, next: Option<String>, notes: &[String]) -> String {
    let mut object: Value = json!({
        "ok": report.exit == Exit::Done, "status": report.status, "next": next, "exit_code": report.exit as u8,
        "message": report.verdict, "text": report.body, "notes": notes,
    });
    for (name, value) in &report.fields {
        object[name] = value.clone();
    }
    format!("{object}\n")
}

/// The same JSON in ASCII. PowerShell decodes a pipe by the console's code page, which is rarely UTF-8.
pub fn ascii_json(json: &str) -> String {
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(spell).collect()
}

/// Prints clap's help, version or complaint.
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
        // The complaint quotes what was typed, which may be any text of any length.
        let mut complaint = Report::new(exit, Status::BadUsage, "");
        for line in rendered.lines().take(60) {
            complaint = complaint.line(text::cut(line, 300));
        }
        return print(&mut io::stderr(), &[&complaint.body], exit);
    }
    // A closed pipe is the reader's choice.
    let _ = error.print();
    exit
}
