//! Checks what the driver says about alignment against the server's own verdict.

use serde_json::Value;

use super::branches;
use super::commits::{Commit, Commits};
use super::fault::{Checked, Rule};
use super::index::Index;
use super::output::{Command, Output};
use super::tree::{self, Digests};
use crate::support::World;

#[derive(Default)]
pub struct Judge {
    /// The server's last report and the state that it is about, since a real aoci is slow to ask.
    last: Option<((Index, Digests), Value)>,
}

impl Judge {
    pub fn is_aligned(&mut self, w: &World, index: &Index) -> bool {
        self.report(w, index)["governance_aligned"] == true
    }

    pub fn check(
        &mut self,
        w: &World,
        index: &Index,
        commits: &mut Commits,
        command: &Command,
        output: &Output,
    ) -> Checked {
        // That verdict is not about the work tree.
        if command.has_word("--rev") {
            return Ok(());
        }
        let is_gate = command.has_word("verify") || command.has_word("--exit-code");
        let says_yes = output.says_aligned() || (is_gate && output.exit == 0);
        let says_no = is_gate && output.exit == 1 && !output.was_killed;
        if let Some(revision) = command.value_of("--since").filter(|_| says_yes) {
            let fork = w.git(["merge-base", revision, "HEAD"]);
            return self.check_pass_since(w, index, commits.get(w, fork.trim()));
        }
        if (says_yes || says_no) && says_yes != self.is_aligned(w, index) {
            let findings = &self.report(w, index)["findings"];
            return Rule::FalseVerdict.broken(format!(
                "the driver says {:?}, and aoci finds {findings}",
                output.verdict
            ));
        }
        Ok(())
    }

    /// A change may pass with the drift that it found, but not with drift that it made.
    fn check_pass_since(&mut self, w: &World, index: &Index, fork: &Commit) -> Checked {
        let inherited = fork.index.drift(&fork.files);
        let drift = &self.report(w, index)["governance"]["code_drift"];
        for (finding, paths) in drift.as_object().into_iter().flatten() {
            for path in paths.as_array().into_iter().flatten() {
                if path.as_str().is_some_and(|path| !inherited.contains(path)) {
                    return Rule::FalsePassSince
                        .broken(format!("{path} is {finding}, and was not at the fork"));
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, w: &World, index: &Index) -> &Value {
        let state = (index.clone(), tree::digests(w));
        self.last.take_if(|(about, _)| *about != state);
        let ask = || {
            // An aoci that gives no report has not said that the index is aligned.
            let printed = w.aoci_cli(["check", "--json"]).stdout;
            (state, serde_json::from_str(&printed).unwrap_or_default())
        };
        &self.last.get_or_insert_with(ask).1
    }
}

/// `output` is that of `status --exit-code --rev` for the commit `id`.
pub fn check_commit(w: &World, id: &str, output: &Output) -> Checked {
    let top = branches::top(w);
    let clone = w.root.join("clone");
    let options = [
        "clone",
        "--quiet",
        "--shared",
        "--no-checkout",
        "--template=",
    ];
    w.git(options.into_iter().chain([top.as_str(), clone.as_str()]));
    w.git(["-C", clone.as_str(), "checkout", "--quiet", id]);
    let folder = clone.join(w.repo.strip_prefix(&top).unwrap());
    let check = w.program(&w.aoci, ["--repo", folder.as_str(), "check", "--json"]);
    let printed = check.cwd(&folder).run().stdout;
    w.remove(&clone);

    let report: Value = serde_json::from_str(&printed).unwrap_or_default();
    let expected = if report["governance_aligned"] == true {
        0
    } else {
        1
    };
    if output.exit != expected {
        return Rule::FalseCommitVerdict.broken(format!(
            "the driver says {:?}, and in a clone aoci finds {}",
            output.verdict, report["findings"]
        ));
    }
    Ok(())
}
