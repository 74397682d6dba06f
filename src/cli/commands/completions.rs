//! `completions`: shell completions and the man page, made from the CLI definition.

use std::io;

use anyhow::Context as _;
use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::base::{Result, Status};
use crate::cli::report::Report;

/// Print shell completions, or the man page
///
/// The installers put these in place. To load them by hand: `source <(aoci-driver completions bash)`, or in
/// PowerShell `aoci-driver completions powershell | Out-String | Invoke-Expression`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell to complete for, or man
    kind: Generated,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Generated {
    Bash,
    Zsh,
    Fish,
    #[value(alias = "pwsh")]
    Powershell,
    Man,
}

pub fn run(cli: Command, args: Args) -> Result<Report> {
    let mut bytes = Vec::new();
    let mut complete = |shell| {
        clap_complete::generate(
            shell,
            &mut visible(&cli),
            env!("CARGO_PKG_NAME"),
            &mut bytes,
        )
    };
    match args.kind {
        Generated::Bash => complete(Shell::Bash),
        Generated::Zsh => complete(Shell::Zsh),
        Generated::Fish => complete(Shell::Fish),
        Generated::Powershell => complete(Shell::PowerShell),
        Generated::Man => man_page(&cli, &mut bytes).context("cannot render the man page")?,
    }
    // clap_complete 4.6 spells a hyphenated program in two ways, and bash would then complete no command's flags.
    let text = String::from_utf8_lossy(&bytes).replace("aoci__subcmd__driver", "aoci__driver");
    Ok(Report::done(
        Status::Generated,
        "generated from the command line's definition",
    )
    .raw(text))
}

/// The command line without its hidden commands and global flags, which clap's generators would offer.
fn visible(cli: &Command) -> Command {
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .disable_help_subcommand(true)
        .args(cli.get_arguments().filter(|arg| !arg.is_hide_set()))
        .subcommands(
            cli.get_subcommands()
                .filter(|command| !command.is_hide_set()),
        )
}

/// One page for the whole program, so that there is one file to install.
fn man_page(cli: &Command, out: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(cli.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    Man::new(
        cli.clone()
            .long_about(cli.get_after_help().cloned().unwrap_or_default()),
    )
    .render_description_section(out)?;
    man.render_options_section(out)?;
    man_commands(cli, cli.get_name(), out)
}

fn man_commands(parent: &Command, prefix: &str, out: &mut Vec<u8>) -> io::Result<()> {
    for command in parent
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let name = format!("{prefix} {}", command.get_name());
        let man = Man::new(
            command
                .clone()
                .bin_name(&name)
                .disable_help_flag(true)
                .disable_help_subcommand(true),
        );
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        // The sections of a page of its own become paragraphs under one heading.
        let sections = String::from_utf8_lossy(&sections);
        let mut body = Vec::new();
        let lines = sections.lines().filter(|line| !line.contains(".ds Aq"));
        // The first line is the heading of the synopsis, which the command's own heading replaces.
        for line in lines.skip(1) {
            body.push(if line.starts_with(".SH ") {
                ".PP"
            } else {
                line
            });
        }
        out.extend(format!(".SH \"{}\"\n{}\n", name.to_uppercase(), body.join("\n")).bytes());
        man_commands(command, &name, out)?;
    }
    Ok(())
}
