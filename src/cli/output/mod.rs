//! The only place that prints: one verdict, a bounded body and a next step, or one JSON object.
//!
//! Notes go before `next:` on the same stream, because hosts join stdout and stderr in either order
//! and the next step has to stay last.

pub mod overflow;
pub mod report;

use std::ffi::OsString;
use std::io::{
    IsTerminal, Write, {self},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::base::error::{Exit, Result};
use crate::base::next::Shell;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::report::Form;
pub use crate::cli::output::report::Report;

/// Prints how an invocation ended.
pub fn finish(ctx: &Context, outcome: Result<Report>) -> Exit {
    // A no is an answer, like drift. Only a fault of the call itself goes to stderr.
    let fault = outcome.as_ref().is_err_and(|error| error.exit != Exit::No);
    let report = outcome.unwrap_or_else(Report::from);
    let notes = ctx.take_notes();
    if ctx.flags.json {
        let json = ctx
            .secrets
            .redact(&as_json(ctx, &report, &notes))
            .into_owned();
        let json = if ctx.settings.shell == Shell::Powershell {
            ascii_json(&json)
        } else {
            json
        };
        return print(&mut io::stdout(), &[&json], report.exit);
    }
    if report.form == Form::Raw {
        notes.iter().for_each(|note| notice(ctx, note));
        return print(
            &mut io::stdout(),
            &[&ctx.secrets.redact(&report.body)],
            report.exit,
        );
    }
    let frame = |report: &Report| {
        let head = text::inert(&if fault {
            format!("error: {}", report.verdict)
        } else {
            report.verdict.clone()
        })
        .into_owned()
            + "\n";
        let notes = notes
            .iter()
            .map(|note| text::inert(&format!("note: {note}")).into_owned() + "\n");
        let next = report
            .next
            .iter()
            .map(|next| format!("next: {}\n", ctx.spell(next)));
        [head, notes.chain(next).collect()].map(|text| ctx.secrets.redact(&text).into_owned())
    };
    let [head, tail] = frame(&report);
    let too_long = ctx.settings.max_bytes.is_some_and(|max| {
        let body = ctx.secrets.redact(&report.body);
        head.len() + body.len() + tail.len() > max
            || body.lines().count() + notes.len() + 2 > crate::base::pages::MAX_LINES
    });
    let report = match report.form {
        Form::Guided if too_long => {
            overflow::begin(ctx, report, head.len() + tail.len()).unwrap_or_else(Report::from)
        }
        _ => report,
    };
    let [head, tail] = frame(&report);
    let stream: &mut dyn Write = if fault {
        &mut io::stderr()
    } else {
        &mut io::stdout()
    };
    print(
        stream,
        &[&head, &ctx.secrets.redact(&report.body), &tail],
        report.exit,
    )
}

fn as_json(ctx: &Context, report: &Report, notes: &[String]) -> String {
    let next = report.next.as_ref().map(|next| ctx.spell(next));
    let mut object = envelope(report, next);
    object["notes"] = notes.into();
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

fn envelope(report: &Report, next: Option<String>) -> Value {
    let Report {
        exit,
        status,
        verdict,
        body,
        ..
    } = report;
    json!({"ok": *exit == Exit::Done, "status": status, "next": next, "exit_code": *exit as u8, "message": verdict, "text": body})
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
        return print(
            &mut io::stdout(),
            &[&format!("{}\n", envelope(&report, None))],
            exit,
        );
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

/// Says something now, on stderr, for a caller who would otherwise wait in silence. Prefer [`Context::note`].
pub fn notice(ctx: &Context, message: &str) {
    if ctx.flags.json {
        return ctx.note(message);
    }
    complain(ctx, &format!("note: {message}"));
}

/// Prints at once and as it is, for output that is a stream of results.
pub fn stream(ctx: &Context, text: &str) {
    print(&mut io::stdout(), &[&ctx.secrets.redact(text)], Exit::Done);
}

/// Prints a line on stderr, for a form whose stdout holds only results.
pub fn complain(ctx: &Context, line: &str) {
    print(
        &mut io::stderr(),
        &[&text::inert(&ctx.secrets.redact(line)), "\n"],
        Exit::Done,
    );
}

/// Whether a person is looking.
pub fn on_terminal(ctx: &Context) -> bool {
    !ctx.flags.json && io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// A bar on stderr that shows only on a terminal, and goes when it is dropped.
pub fn progress(ctx: &Context, length: u64, message: &'static str) -> ProgressBar {
    let bar = if on_terminal(ctx) {
        ProgressBar::new(length)
    } else {
        ProgressBar::hidden()
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(message)
}

/// Writes all of `parts`. A closed pipe is the reader's choice and leaves `exit` as it is.
fn print(stream: &mut dyn Write, parts: &[&str], exit: Exit) -> Exit {
    match parts
        .iter()
        .try_for_each(|part| stream.write_all(part.as_bytes()))
        .and_then(|()| stream.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            Exit::Unusable
        }
        _ => exit,
    }
}
