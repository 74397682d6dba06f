//! An agent that only follows `next:`, and answers only from what was printed.

use super::fault::{Checked, Rule};
use super::machine::Machine;
use super::output::{Command, Output};
use super::step::{Lead, Reply};

/// Shares of one file each, a death and the closing maintenance take about half of this.
const MOST_CALLS: usize = 24;
/// How often one output may come. Most loops show in this way long before the calls are used up.
const MOST_ECHOES: usize = 3;
/// A rebase stops once for each commit, and a sequence makes fewer than this.
const MOST_STOPS: usize = 20;

/// Where one command's `next:` lines lead.
#[derive(PartialEq)]
enum End {
    Aligned,
    Person,
    /// Git was told to go on.
    Git,
}

pub fn follow(machine: &mut Machine, mut lead: Lead) -> Checked {
    for _ in 0..MOST_STOPS {
        let end = follow_next(machine, lead)?;
        lead = match (end, machine.branches.is_open()) {
            (End::Person, _) | (End::Aligned, false) => return Ok(()),
            (End::Aligned, true) if lead == Lead::Merge => {
                return Rule::DeadEnd.broken("merge has ended, and Git still waits");
            }
            // Git prints no `next:`.
            (End::Git, false) => Lead::Maintain,
            (_, true) => Lead::Merge,
        };
    }
    Rule::Endless.broken(format!("Git has stopped {MOST_STOPS} times"))
}

fn follow_next(machine: &mut Machine, lead: Lead) -> Checked<End> {
    let mut command = first_command(machine, lead)?;
    let mut printed = Vec::new();
    for _ in 0..MOST_CALLS {
        if command.goes_on() {
            return machine.go_on(&command).map(|()| End::Git);
        }
        let output = machine.call(&command)?;
        if printed.iter().filter(|text| **text == output.text).count() == MOST_ECHOES {
            return Rule::Endless.broken(format!("it goes round at {:?}", output.verdict));
        }
        printed.push(output.text.clone());
        command = if output.was_killed && output.next.is_none() {
            // The manual's advice after a kill.
            command
        } else if !command.is_the_drivers() {
            // Git and aoci print no `next:`.
            machine.command("preset maintain")
        } else if output.needs_a_person() {
            return check_person(machine);
        } else if output.verdict.contains("beside unstaged changes") {
            // Only their author knows whether they belong to the merge. Here they always do.
            machine.branches.stage_sources();
            machine.command("merge")
        } else if output.next.is_some() {
            next_command(machine, &output)?
        } else {
            return check_end(machine, &command, &output);
        };
    }
    Rule::Endless.broken(format!("no end after {MOST_CALLS} calls"))
}

fn first_command(machine: &mut Machine, lead: Lead) -> Checked<Command> {
    let words = match lead {
        Lead::Maintain => "preset maintain".to_owned(),
        Lead::Merge => "merge".to_owned(),
        Lead::Verify => "verify".to_owned(),
        Lead::Claim { agent } => format!("claim --size 2 --session agent{agent}"),
        Lead::LastNext => match machine.last.clone() {
            // The driver cannot answer for a Git command that is run after things have changed.
            Some((_, output)) if output.next.as_ref().is_some_and(Command::is_the_drivers) => {
                return next_command(machine, &output);
            }
            _ => "preset maintain".to_owned(),
        },
    };
    Ok(machine.command(&words))
}

fn next_command(machine: &mut Machine, output: &Output) -> Checked<Command> {
    let next = output.next.clone().unwrap();
    if !next.has_word("FILE") {
        return Ok(next);
    }
    let order = machine.orders.open_in(output);
    match order.and_then(|order| machine.author.reply(&order, Reply::PLAIN)) {
        Some(command) => Ok(command),
        None => Rule::DeadEnd.broken("a reply is asked for, and nothing is listed to answer"),
    }
}

fn check_person(machine: &Machine) -> Checked<End> {
    if machine.calls_for_a_person() {
        return Ok(End::Person);
    }
    Rule::NeedlessPerson
        .broken("no file was changed under a killed write, and no twins are both gone")
}

fn check_end(machine: &mut Machine, command: &Command, output: &Output) -> Checked<End> {
    if output.exit == 0 && machine.is_aligned() {
        return Ok(End::Aligned);
    }
    let is_maintenance = command.has_word("maintain");
    if output.verdict.starts_with("done") && output.has_staged() && !is_maintenance {
        // A merge leaves unstaged changes to a later maintenance.
        return follow_next(machine, Lead::Maintain);
    }
    let me = command.value_of("--session");
    let has_colleague = machine.holders.iter().any(|name| Some(&**name) != me);
    if output.exit == 0 && has_colleague && output.verdict.contains("other agents hold") {
        // The rest is theirs. Should they never come back, one agent must still be able to finish.
        return follow_next(machine, Lead::Maintain);
    }
    Rule::DeadEnd.broken(format!("no next: after {:?}", output.verdict))
}
