//! The top of `--help`: the commands, grouped by job. clap has no groups of commands.

use clap::Command;

const GROUPS: [(&str, &str); 6] = [
    (
        "Every day",
        "brief preset page attest submit merge status verify",
    ),
    ("Look things up", "search entries query refresh guide"),
    ("Author and gate", "validate claim check scope"),
    ("Set up", "init install-aoci bundle hook doctor completions"),
    ("History and upkeep", "runs audit projects panel clean"),
    ("Call aoci directly", "call steps tools"),
];

const AFTER_HELP: &str = "\
Start with `aoci-driver brief \"TASK\"` for a task's entries, `aoci-driver preset overview` for the
whole index, `aoci-driver preset maintain` after edits, or `aoci-driver init` for a repository that
has none. `aoci-driver guide` is the manual.

The first line of output is the verdict. If the last is `next: COMMAND`, run that command.
Exit codes: 0 done, 1 the answer is no, 2 bad usage or input, 3 aoci, Git or the disk is unusable.";

pub fn grouped(cli: Command) -> Command {
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    let style = cli.get_styles().get_header();
    for (heading, names) in GROUPS {
        template += &format!("\n{style}{heading}:{style:#}\n");
        for name in names.split(' ') {
            let about = cli.find_subcommand(name).and_then(Command::get_about);
            template += &format!("  {name:<13} {}\n", about.expect("a command with help"));
        }
    }
    template += &format!("\n{style}Global options:{style:#}\n{{options}}{{after-help}}");
    cli.help_template(template).after_help(AFTER_HELP)
}
