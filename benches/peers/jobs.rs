//! Jobs J1 to J5, each by every route, on a tree of its own.

use std::time::Duration;

use super::{
    clients::{Client, Route},
    driven,
    meter::{self, Cost, Floor},
    protocol, trees,
};
use crate::{Options, support::World};

/// Prints the rows of the routes that leave the protocol to the agent, and returns the floor.
pub fn peers(
    options: &Options,
    title: &str,
    tree: impl Fn() -> World,
    job: fn(&mut Client) -> Floor,
) -> Floor {
    let mut floor = None;
    for route in Route::all(options) {
        let w = tree();
        let mut client = Client::new(&w, &route);
        let least = job(&mut client);
        let floor = *floor.get_or_insert_with(|| {
            meter::heading(title, least);
            least
        });
        meter::row(route.name(), &client.finish(), meter::take_calls(&w), floor);
    }
    floor.unwrap()
}

/// A tree for each build of the driver that is measured, after that build's name.
fn builds(options: &Options, tree: impl Fn() -> World) -> Vec<(&'static str, World)> {
    let mut builds = vec![("aoci-driver", tree())];
    if let Some(earlier) = &options.earlier {
        let mut w = tree();
        trees::install(&mut w, earlier);
        builds.push(("the earlier aoci-driver", w));
    }
    builds
}

fn authored(options: &Options, tree: impl Fn() -> World, words: &str, floor: Floor) {
    for (build, w) in builds(options, tree) {
        let command = format!("aoci-driver {words}");
        let cost = driven::author(&w, &command, !words.contains("optimize"), Duration::ZERO);
        let route = match words.starts_with("preset") {
            true => build.to_owned(),
            false => format!("{build}, `{words}`"),
        };
        meter::row(&route, &cost, meter::take_calls(&w), floor);
        assert!(w.is_aligned());
    }
}

pub fn load(options: &Options) {
    let floor = peers(
        options,
        "J1: load and prove an index",
        || trees::indexed(options),
        protocol::load,
    );
    for (build, w) in builds(options, || trees::indexed(options)) {
        for (aside, agent) in [("", "first"), (", a second agent", "second")] {
            w.set_env("DSH_SESSION_ID", agent);
            let cost = driven::load(&w);
            meter::row(
                &format!("{build}{aside}"),
                &cost,
                meter::take_calls(&w),
                floor,
            );
        }
    }
}

fn changed(options: &Options) -> World {
    let w = trees::indexed(options);
    trees::change(&w);
    w
}

pub fn refresh(options: &Options) {
    let title = "J2: three edits, a new file, a deletion and a test edit";
    let floor = peers(options, title, || changed(options), protocol::refresh);
    authored(options, || changed(options), "preset maintain", floor);

    // In a checkout that has had an order before, aoci's version and contract are known.
    let w = trees::indexed(options);
    w.write("src/earlier.rs", "pub fn earlier() {}\n");
    w.maintain().exits(0);
    w.remove("src/earlier.rs");
    trees::change(&w);
    meter::take_calls(&w);
    let cost = driven::author(&w, "aoci-driver preset maintain", true, Duration::ZERO);
    let route = "aoci-driver, after an earlier order";
    meter::row(route, &cost, meter::take_calls(&w), floor);
    assert!(w.is_aligned());
}

pub fn build(options: &Options) {
    let tree = || trees::unindexed(Some(options), 455);
    let floor = peers(options, "J3: build an index", tree, protocol::build);
    authored(options, tree, "preset maintain", floor);
    authored(options, tree, "claim --size 200", floor);
}

pub fn optimize(options: &Options) {
    let floor = peers(
        options,
        "J4: an optimization pass, all kept",
        || trees::indexed(options),
        protocol::optimize,
    );
    authored(
        options,
        || trees::indexed(options),
        "preset optimize",
        floor,
    );
}

pub fn gate(options: &Options) {
    println!(
        "\n### J5: a CI gate\n\n| Command | Aligned: exit, bytes | Drifted: exit, bytes | Files named, of 6 | Time |\n|---|--:|--:|--:|--:|"
    );
    let (aligned, drifted) = (trees::indexed(options), changed(options));
    let changes = drifted.git(["status", "--porcelain", "--untracked-files=all"]);
    let mjs = options.mjs.as_ref().map(|script| {
        (
            "mjs `aoci_maintain`",
            format!("node '{script}' aoci_maintain"),
        )
    });
    let own = [
        "aoci check",
        "aoci verify",
        "aoci check --json",
        "aoci-driver verify",
    ]
    .map(|line| (line, line.to_owned()));
    for (name, line) in own.into_iter().chain(mjs) {
        let [(clean, before), (run, cost)] = [&aligned, &drifted].map(|w| {
            w.run(["status"]);
            let mut cost = Cost::default();
            (cost.run(w.shell_line(&line), 0), cost)
        });
        let named = changes
            .lines()
            .filter(|change| run.stdout.contains(&change[3..]))
            .count();
        let (name, seconds) = (
            if name.contains('`') {
                name.to_owned()
            } else {
                format!("`{name}`")
            },
            cost.time.as_secs_f64(),
        );
        println!(
            "| {name} | {}, {} | {}, {} | {named} | {seconds:.1} s |",
            clean.exit, before.printed, run.exit, cost.printed
        );
    }
}
