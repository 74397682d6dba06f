//! The jobs as an agent does them through the driver, following `next:` lines.

use std::time::Duration;

use super::{meter::Cost, trees};
use crate::support::{self, Run, World};

/// One shell call. `reply` goes in a heredoc, in the place of `FILE`.
pub fn call(w: &World, cost: &mut Cost, line: &str, reply: &str) -> Run {
    let line = line.replace(" FILE", " -").replace(" N", " 90");
    let heredoc = if reply.is_empty() {
        0
    } else {
        format!(" <<'END'\n{reply}END").len()
    };
    cost.turn();
    cost.run(w.shell_line(&line).stdin(reply), line.len() + heredoc)
}

pub fn load(w: &World) -> Cost {
    let mut cost = Cost::default();
    let mut pages = vec![call(w, &mut cost, "aoci-driver preset overview", "")];
    while let Some(next) = pages
        .last()
        .unwrap()
        .exits(0)
        .next()
        .filter(|next| !next.contains(" attest "))
    {
        let page = call(w, &mut cost, next, "");
        pages.push(page);
    }
    call(
        w,
        &mut cost,
        pages.last().unwrap().next().unwrap(),
        &support::answer_challenge(&pages),
    )
    .says("attested: level 4");
    cost
}

/// With the E letter that fits, and under the bare name wherever the order has only one such.
fn entry_line(w: &World, order: &Run, path: &str) -> String {
    let scale = match w.read(path).lines().count() {
        ..100 => "T]",
        100..200 => "S]",
        200..=400 => "M]",
        _ => "L]",
    };
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let folder = if order.stdout.matches(name).count() == 1 {
        ""
    } else {
        folder
    };
    format!(
        "{folder}{}\n",
        trees::entry(path, 0).replacen("T]", scale, 1)
    )
}

/// Answers orders from `command` on, taking `thinking` over each, with new text for every entry if `rewrite`.
pub fn author(w: &World, command: &str, rewrite: bool, thinking: Duration) -> Cost {
    let mut cost = Cost::default();
    let mut run = call(w, &mut cost, command, "");
    while let Some(next) = run.exits(0).next() {
        let line = |(path, line): (String, &str)| match line.split(' ').next() {
            Some("remove" | "reviewed") => format!("{line}\n"),
            Some("keep") if !rewrite => format!("{line}\n"),
            _ => entry_line(w, &run, &path),
        };
        let reply: String = support::listed(&run)
            .into_iter()
            .zip(support::reply_to(&run).lines())
            .map(line)
            .collect();
        std::thread::sleep(if reply.is_empty() {
            Duration::ZERO
        } else {
            thinking
        });
        run = call(w, &mut cost, next, &reply);
    }
    cost
}
