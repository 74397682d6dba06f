//! A verdict for CI: GitHub's annotations and step summary, and JUnit XML. Names stay text in each.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;

use crate::base::error::{Exit, Result};
use crate::base::{files, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::findings::{Item, Kind};
use crate::gate::verdict::Verdict;
use crate::index::volume;
use crate::store::repo;

/// GitHub drops a step summary that is larger than 1 MiB.
const SUMMARY_BYTES: usize = 900_000;

/// The verdict, or the failure to reach one, in a single shape.
fn flatten(outcome: Result<Verdict>) -> (Report, Verdict) {
    let verdict = outcome.unwrap_or_else(|error| Verdict {
        exit: error.exit,
        status: error.status,
        headline: format!("error: {}", error.message),
        findings: Vec::new(),
        warnings: Vec::new(),
        left_out: Vec::new(),
        remarks: error.details.into_iter().map(|line| line.text).collect(),
        next: error.next,
        entries: None,
    });
    (verdict.report(), verdict)
}

fn advice(ctx: &Context, verdict: &Verdict) -> Vec<String> {
    let remarks = verdict
        .remarks
        .iter()
        .map(|line| text::inert(line).into_owned());
    remarks
        .chain(
            verdict
                .next
                .iter()
                .map(|next| format!("next: {}", ctx.spell(next))),
        )
        .collect()
}

fn sentence(item: &Item) -> String {
    format!("{} {}{}", item.target, item.kind.meaning(), item.aside())
}

/// Workflow commands on stdout, and a table in the step summary.
pub fn github(ctx: &Context, outcome: Result<Verdict>) -> Report {
    let (report, verdict) = flatten(outcome);
    let advice = advice(ctx, &verdict);
    let mut lines = vec![text::inert(&verdict.headline).into_owned()];
    if verdict.exit != Exit::Done && verdict.findings.is_empty() {
        lines.push(format!(
            "::error title=AOCI::{}",
            command_text(&verdict.headline)
        ));
    }
    let places = Places::of(ctx);
    for (level, items) in [("error", &verdict.findings), ("warning", &verdict.warnings)] {
        lines.extend(items.iter().map(|item| {
            format!(
                "::{level} {}title=AOCI {}::{}",
                places.properties(item),
                item.kind.name(),
                command_text(&sentence(item))
            )
        }));
    }
    if let Some(path) = ctx.settings.env.get("GITHUB_STEP_SUMMARY") {
        let summary = summary(&verdict, &advice);
        let file = File::options().create(true).append(true).open(path);
        if let Err(cause) =
            file.and_then(|mut file| file.write_all(ctx.secrets.redact(&summary).as_bytes()))
        {
            ctx.note(format!("cannot write the step summary {path}: {cause}"));
        }
    }
    report.raw([lines, advice].concat().join("\n") + "\n")
}

/// Where annotations go.
struct Places {
    /// The repository's folder within GitHub's checkout, with its slash.
    prefix: String,
    /// The line of each entry in the Code Volume.
    lines: HashMap<String, usize>,
}

impl Places {
    fn of(ctx: &Context) -> Self {
        let repo = ctx.repo().ok();
        let checkout = ctx
            .settings
            .env
            .get("GITHUB_WORKSPACE")
            .and_then(|path| files::real_path(path).ok());
        let inside = repo
            .zip(checkout)
            .and_then(|(repo, checkout)| Some(repo.root.strip_prefix(checkout).ok()?.to_owned()));
        let lines = repo.and_then(|repo| {
            let text = volume::read(repo, repo::CODE_VOLUME).ok()?;
            Some(
                volume::entries(&text, &repo.root)
                    .into_iter()
                    .map(|entry| (entry.path, entry.line_index + 1))
                    .collect(),
            )
        });
        Self {
            prefix: inside
                .iter()
                .flatten()
                .map(|folder| format!("{folder}/"))
                .collect(),
            lines: lines.unwrap_or_default(),
        }
    }

    fn properties(&self, item: &Item) -> String {
        let file = |path: &str| {
            let escaped = escape_command(&format!("{}{path}", self.prefix))
                .replace(':', "%3A")
                .replace(',', "%2C");
            text::inert(&escaped).into_owned()
        };
        // An orphan's file is gone, so its entry is the thing to point at.
        match self
            .lines
            .get(&item.target)
            .filter(|_| item.kind == Kind::Orphan)
        {
            Some(line) => format!("file={},line={line},", file(repo::CODE_VOLUME)),
            None if item.is_file() => format!("file={},", file(&item.target)),
            None => String::new(),
        }
    }
}

fn escape_command(text: &str) -> String {
    text::inline(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
    .into_owned()
}

fn command_text(text: &str) -> String {
    escape_command(&text::inert(text))
}

fn summary(verdict: &Verdict, advice: &[String]) -> String {
    let mut page = format!("<h3>AOCI: {}</h3>\n", markup(&verdict.headline));
    let mut items = verdict.findings.iter().chain(&verdict.warnings).peekable();
    if items.peek().is_some() {
        page += "<table>\n<tr><th>Finding</th><th>Name</th><th>Meaning</th></tr>\n";
        while let Some(item) = items.next_if(|_| page.len() < SUMMARY_BYTES) {
            let [name, meaning] = [
                &item.target,
                &format!("{}{}", item.kind.meaning(), item.aside()),
            ]
            .map(|cell| markup(cell));
            page += &format!(
                "<tr><td>{}</td><td><code>{name}</code></td><td>{meaning}</td></tr>\n",
                item.kind.name()
            );
        }
        page += "</table>\n";
    }
    if let rest @ 1.. = items.count() {
        page += &format!("<p>{} more are in the log.</p>\n", text::thousands(rest));
    }
    if !advice.is_empty() {
        page += &format!("<pre>{}</pre>\n", markup_lines(advice));
    }
    page + "\n"
}

/// `text` for XML, or for an HTML block, in which Markdown is not read.
fn markup(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        // With these gone, no name can be Markdown or a runner's command, even where the block is not honoured.
        '\'' | '`' | '*' | '[' | ']' | '|' | '\\' | '\t' => format!("&#{};", u32::from(c)),
        // XML has no way to write these.
        '\u{fffe}' | '\u{ffff}' => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text::inline(text).chars().map(escape).collect()
}

fn markup_lines(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| markup(line))
        .collect::<Vec<_>>()
        .join("&#10;")
}

/// One test case for the gate itself, and one for each file or table that it names.
pub fn junit(ctx: &Context, outcome: Result<Verdict>) -> Report {
    let (report, verdict) = flatten(outcome);
    let (advice, headline) = (
        markup_lines(&advice(ctx, &verdict)),
        markup(&verdict.headline),
    );
    let own = match verdict.exit {
        Exit::Done => format!("<system-out>{headline}&#10;{advice}</system-out>"),
        Exit::No => format!(
            "<failure type=\"{}\" message=\"{headline}\">{advice}</failure>",
            verdict.status
        ),
        _ => format!(
            "<error type=\"{}\" message=\"{headline}\">{advice}</error>",
            verdict.status
        ),
    };
    let mut cases = vec![format!(
        "<testcase classname=\"aoci\" name=\"index\">{own}</testcase>"
    )];
    for (element, items) in [
        ("failure", &verdict.findings),
        ("skipped", &verdict.left_out),
        ("system-out", &verdict.warnings),
    ] {
        cases.extend(items.iter().map(|item| {
            let (kind, name, message) = (item.kind.name(), markup(&item.target), markup(&sentence(item)));
            let file = if item.is_file() { format!(" file=\"{name}\"") } else { String::new() };
            let attributes = if element == "system-out" { String::new() } else { format!(" message=\"{message}\"") };
            format!("<testcase classname=\"aoci.{kind}\" name=\"{name}\"{file}><{element}{attributes}>{message}</{element}></testcase>")
        }));
    }
    let counts = format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\"",
        cases.len(),
        verdict.findings.len() + usize::from(verdict.exit == Exit::No),
        usize::from(![Exit::Done, Exit::No].contains(&verdict.exit)),
        verdict.left_out.len(),
    );
    report.raw(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"aoci\" {counts}>\n    {}\n  </testsuite>\n</testsuites>\n", cases.join("\n    ")))
}
