//! The committed completions, man page, command reference and list of statuses are what the code gives now.

use std::{env, fs, path::Path};

use aoci_driver::Status;
use clap::{Arg, Command};
use strum::{EnumMessage, VariantArray};

#[test]
fn generated_files_match_the_cli_definition() {
    let files = [
        ("completions/aoci-driver.bash", printed("bash")),
        ("completions/_aoci-driver", printed("zsh")),
        ("completions/aoci-driver.fish", printed("fish")),
        ("completions/_aoci-driver.ps1", printed("powershell")),
        ("docs/aoci-driver.1", printed("man")),
        ("docs/commands.md", reference()),
        (
            "docs/output.md",
            with_statuses(include_str!("../docs/output.md")),
        ),
    ];
    let mut stale = Vec::new();
    for (name, text) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("AOCI_DRIVER_REGENERATE").is_some() {
            fs::write(&path, &text).expect(name);
        }
        if fs::read_to_string(&path).ok() != Some(text) {
            stale.push(name);
        }
    }
    assert!(
        stale.is_empty(),
        "out of date: {}\nRun `cargo regenerate` and commit the result.",
        stale.join(", ")
    );
}

/// `page` with everything after its marker replaced by the table of statuses.
fn with_statuses(page: &str) -> String {
    const MARKER: &str = "<!-- The rest is generated from `Status` by `cargo regenerate`. -->\n";
    let (written, _) = page.split_once(MARKER).expect("the marker of the statuses");
    let mut page = format!("{written}{MARKER}\n| `status` | Means |\n|---|---|\n");
    for status in Status::VARIANTS {
        let meaning = status
            .get_documentation()
            .expect("a doc comment on each status");
        page += &format!("| `{status}` | {meaning} |\n");
    }
    page
}

fn printed(kind: &str) -> String {
    let run = assert_cmd::Command::new(env!("CARGO_BIN_EXE_aoci-driver"))
        .args(["completions", kind])
        .assert()
        .success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn reference() -> String {
    let mut cli = aoci_driver::definition().disable_help_subcommand(true);
    cli.build();
    let mut page = String::from(
        "# Commands\n\n<!-- Generated from the CLI definition by `cargo regenerate`. -->\n\n",
    );
    page += &format!(
        "{}\n\n| Command | Does |\n|---|---|\n",
        cli.get_after_help().unwrap()
    );
    for command in subcommands(&cli) {
        let (name, about) = (command.get_name(), command.get_about().unwrap().to_string());
        page += &format!("| [`{name}`](#{name}) | {} |\n", cell(&about));
    }
    page += "\n## Global options\n";
    page += &table(cli.get_arguments().filter(|arg| arg.is_global_set()));
    page.extend(subcommands(&cli).map(|command| section(command, "##")));
    page
}

fn subcommands(command: &Command) -> impl Iterator<Item = &Command> {
    command
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
}

fn section(command: &Command, level: &str) -> String {
    let title = command
        .get_bin_name()
        .unwrap()
        .trim_start_matches("aoci-driver ");
    let about = command
        .get_long_about()
        .or(command.get_about())
        .unwrap()
        .to_string();
    let usage = command.clone().render_usage().to_string();
    let usage: Vec<_> = usage
        .trim_start_matches("Usage:")
        .lines()
        .map(str::trim)
        .collect();
    let mut text = format!(
        "\n{level} {title}\n\n```text\n{}\n```\n\n{}\n",
        usage.join("\n"),
        prose(&about)
    );
    text += &table(
        command
            .get_arguments()
            .filter(|arg| !arg.is_global_set() && arg.get_id() != "help"),
    );
    if let Some(more) = command.get_after_long_help().or(command.get_after_help()) {
        text += &format!("\n```text\n{more}\n```\n");
    }
    text.extend(subcommands(command).map(|command| section(command, "###")));
    text
}

fn table<'a>(args: impl Iterator<Item = &'a Arg>) -> String {
    let rows: String = args.filter(|arg| !arg.is_hide_set()).map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| Argument | Meaning |\n|---|---|\n{rows}")
    }
}

fn row(arg: &Arg) -> String {
    let mut meaning = arg
        .get_long_help()
        .or(arg.get_help())
        .map(ToString::to_string)
        .unwrap_or_default();
    if arg.get_action().takes_values() {
        for value in arg
            .get_possible_values()
            .iter()
            .filter(|value| !value.is_hide_set())
        {
            let help = value
                .get_help()
                .map(|help| format!(": {help}"))
                .unwrap_or_default();
            meaning += &format!("\n\n`{}`{help}", value.get_name());
        }
        if let [default] = arg.get_default_values() {
            meaning += &format!("\n\nDefault: `{}`", default.display());
        }
    }
    format!(
        "| `{}` | {} |\n",
        arg.to_string().replace('|', "\\|"),
        cell(meaning.trim())
    )
}

fn cell(text: &str) -> String {
    prose(text)
        .replace('|', "\\|")
        .replace("\n\n", "<br>")
        .replace('\n', " ")
}

/// Help as Markdown, in which a `<name>` outside code would pass for a tag and vanish.
fn prose(text: &str) -> String {
    let spans = text.split('`').enumerate();
    spans
        .map(|(n, span)| {
            if n % 2 == 0 {
                span.replace('<', "\\<")
            } else {
                span.into()
            }
        })
        .collect::<Vec<_>>()
        .join("`")
}
