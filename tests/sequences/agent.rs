//! An agent that only follows `next:`, and answers only from what was printed.

use crate::fault::{Checked, Rule};
use crate::machine::Machine;
use crate::output::{Command, Output};
use crate::step::{Lead, Reply};

/// Shares of one file each, a death and the closing maintenance take about half of this.
const MOST_CALLS: usize = 24;
/// How often one output may come. Most loops show in this way long before the calls are used up.
const MOST_ECHOES: usize = 3;

pub fn follow(machine: &mut Machine, lead: Lead) -> Checked {
    let mut command = first_command(machine, lead)?;
    let mut printed = Vec::new();
    for _ in 0..MOST_CALLS {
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

fn check_person(machine: &Machine) -> Checked {
    if machine.calls_for_a_person() {
        return Ok(());
    }
    Rule::NeedlessPerson.broken("no file was changed under a killed write")
}

fn check_end(machine: &mut Machine, command: &Command, output: &Output) -> Checked {
    if output.exit == 0 && machine.is_aligned() {
        return Ok(());
    }
    let me = command.value_of("--session");
    let has_colleague = machine.holders.iter().any(|name| Some(&**name) != me);
    if output.exit == 0 && has_colleague && output.verdict.contains("other agents hold") {
        // The rest is theirs. Should they never come back, one agent must still be able to finish.
        return follow(machine, Lead::Maintain);
    }
    Rule::DeadEnd.broken(format!("no next: after {:?}", output.verdict))
}
