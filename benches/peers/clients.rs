//! The three ways to call aoci's tools that leave the protocol to the agent.

use std::time::Instant;

use camino::Utf8PathBuf;
use serde_json::{Value, json};

use super::meter::{self, Cost};
use crate::{
    Options,
    support::{Pipe, World},
};

#[derive(Clone, Debug)]
pub enum Route {
    /// One server on a bare pipe: the least that the calls can take.
    Pipe,
    Mcpc(Utf8PathBuf),
    Mjs(Utf8PathBuf),
}

impl Route {
    pub fn all(options: &Options) -> Vec<Self> {
        [
            Some(Self::Pipe),
            options.mcpc.clone().map(Self::Mcpc),
            options.mjs.clone().map(Self::Mjs),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Pipe => "bare pipe",
            Self::Mcpc(_) => "mcpc",
            Self::Mjs(_) => "mjs driver",
        }
    }
}

pub struct Client<'a> {
    pub w: &'a World,
    route: Route,
    pipe: Option<Pipe>,
    is_connected: bool,
    pub cost: Cost,
}

impl<'a> Client<'a> {
    pub fn new(w: &'a World, route: &Route) -> Self {
        Self {
            w,
            route: route.clone(),
            pipe: None,
            is_connected: false,
            cost: Cost::default(),
        }
    }

    /// Whether a server's memory lasts from one call to the next.
    pub fn keeps_its_server(&self) -> bool {
        !matches!(self.route, Route::Mjs(_))
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> String {
        let (w, text) = (self.w, arguments.to_string());
        let typed = |lead: &str| format!("{lead} {tool} '{text}'; ").len();
        match self.route.clone() {
            Route::Pipe => {
                let start = Instant::now();
                let reply = self
                    .pipe
                    .get_or_insert_with(|| w.pipe())
                    .call(tool, arguments);
                self.cost.time += start.elapsed();
                reply.text
            }
            Route::Mcpc(mcpc) => {
                if !std::mem::replace(&mut self.is_connected, true) {
                    let servers = json!({"mcpServers": {"aoci": {"command": w.aoci, "args": ["--repo", w.repo, "mcp"]}}});
                    let entry = format!("{}:aoci", w.scratch("mcp.json", servers.to_string()));
                    self.cost
                        .run(
                            w.program(&mcpc, ["connect", &entry, "@a"]),
                            "mcpc connect mcp.json:aoci @a; ".len(),
                        )
                        .exits(0);
                }
                let run = self.cost.run(
                    w.program(mcpc, ["@a", "tools-call", tool, &text]),
                    typed("mcpc @a tools-call"),
                );
                run.stdout
                    .split("````\n")
                    .nth(1)
                    .unwrap_or_else(|| panic!("{run}"))
                    .to_owned()
            }
            Route::Mjs(_) => self.mjs(&[tool, &text], typed("node mjs")),
        }
    }

    /// The mjs driver's only way to make two calls to one server. Returns the last reply.
    pub fn steps(&mut self, steps: &Value) -> String {
        let file = self.w.scratch("steps.json", steps.to_string());
        self.mjs(
            &["--steps", file.as_str()],
            format!("echo '{steps}' >s; node mjs --steps s").len(),
        )
    }

    fn mjs(&mut self, words: &[&str], typed: usize) -> String {
        let Route::Mjs(script) = &self.route else {
            unreachable!("only that route has steps")
        };
        let run = self
            .cost
            .run(self.w.program("node", [script.as_str()]).args(words), typed);
        // Its piped output is cut near 64 KiB, so the saved copy is read.
        self.w.read(
            run.stdout
                .lines()
                .find_map(|line| line.split_once("(saved: ")?.1.strip_suffix(") ==="))
                .unwrap(),
        )
    }

    /// One of aoci's own commands, which no tool stands in for.
    pub fn command(&mut self, words: &str) {
        let peak = self.cost.peak_kib;
        self.cost
            .run(
                self.w.aoci_cmd(words.split(' ')),
                format!("aoci {words}; ").len(),
            )
            .exits(0);
        self.cost.peak_kib = peak;
    }

    pub fn finish(mut self) -> Cost {
        if let (Route::Mcpc(mcpc), true) = (&self.route, self.is_connected) {
            // mcpc's bridge is resident all the while.
            let sessions: Value =
                serde_json::from_str(&self.w.read(self.w.home.join(".mcpc/sessions.json")))
                    .unwrap();
            self.cost.peak_kib +=
                meter::peak_kib(sessions["sessions"]["@a"]["pid"].as_u64().unwrap());
            self.w.program(mcpc, ["@a", "close"]).run().exits(0);
        }
        self.cost
    }
}
