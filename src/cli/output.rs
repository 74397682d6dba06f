//! How an invocation ends: one verdict, a bounded body and a next step, or one JSON object.

use std::ffi::OsString;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::console::print;
use super::context::Context;
use super::overflow;
use super::report::{Form, Report};
use crate::base::{Exit, Result, Shell, Status, pages, text};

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
    let redact = |text: &str| ctx.console.secrets.redact(text).into_owned();
    if ctx.flags.json {
        let next = report.next.as_ref().map(|next| ctx.spell(next));
        let mut json = redact(&as_json(&report, next, &notes));
        if ctx.settings.shell == Shell::Powershell {
            json = ascii_json(&json);
        }
        return print(&mut io::stdout(), &[&json], report.exit);
    }
    report.body = redact(&report.body);
    if report.form == Form::Raw {
        notes.iter().for_each(|note| ctx.console.note_now(note));
        return print(&mut io::stdout(), &[&report.body], report.exit);
    }
    let frame = |report: &Report| {
        let lead = if is_fault { "error: " } else { "" };
        let head = format!("{}\n", text::inert(&format!("{lead}{}", report.verdict)));
        let mut tail: String = notes
            .iter()
            .map(|note| format!("note: {}\n", text::inert(note)))
            .collect();
        tail.extend(
            report
                .next
                .iter()
                .map(|next| format!("next: {}\n", ctx.spell(next))),
        );
        [redact(&head), redact(&tail)]
    };
    let [mut head, mut tail] = frame(&report);
    let frame_bytes = head.len() + tail.len();
    if report.form == Form::Guided
        && let Some(max) = ctx.settings.max_bytes
        && (frame_bytes + report.body.len() > max
            || report.body.lines().count() + notes.len() + 2 > pages::MAX_LINES)
    {
        report = ctx.or_error(overflow::begin(ctx, report, frame_bytes));
        [head, tail] = frame(&report);
    }
    let stream: &mut dyn Write = if is_fault {
        &mut io::stderr()
    } else {
        &mut io::stdout()
    };
    print(stream, &[&head, &report.body, &tail], report.exit)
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
fn ascii_json(json: &str) -> String {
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
        // The complaint quotes what was typed.
        return print(
            &mut io::stderr(),
            &[&Report::new(exit, Status::BadUsage, "")
                .block(&rendered)
                .body],
            exit,
        );
    }
    // A closed pipe is the reader's choice.
    let _ = error.print();
    exit
}
