//! Runs DSH's command line, to add or remove a bundle and to read a profile's resulting configuration.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Environment, Error, Result, Status, process};

/// The id of the row that `bundle/cordis.patch.yml` inserts. A row is one plugin in DSH's configuration.
pub const ROW_ID: &str = "aoci-driver";
/// DSH waits up to two minutes for a profile's lock, and pnpm may restore other plugins.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Dsh {
    program: Utf8PathBuf,
    /// DSH's entry script, if `program` is Node.
    script: Option<Utf8PathBuf>,
    home: Utf8PathBuf,
    env: Environment,
}

/// The state of our row after DSH has applied all of a profile's patches.
#[derive(Debug, PartialEq, Eq)]
pub enum RowState {
    Active,
    Disabled,
    Absent,
}

impl Dsh {
    /// Finds `dsh` on PATH, or else the copy of DSH that last ran in `home`. A user of `npx` has only that copy.
    pub fn find(env: &Environment, home: &Utf8Path) -> Option<Self> {
        let mut program = env.which("dsh");
        let mut script = None;
        let last_run = home.join("profiles/node_modules/@deepseek-ai/dsh/lib/bin.js");
        if program.is_none() && last_run.is_file() {
            program = env.which("node");
            script = Some(last_run);
        }
        let mut env = env.clone();
        env.set("DSH_HOME", home);
        Some(Self {
            program: program?,
            script,
            home: home.to_owned(),
            env,
        })
    }

    /// Runs DSH, and returns what it printed.
    pub fn run(&self, args: &[&str]) -> Result<String> {
        // pnpm needs the user's whole environment. The working directory is DSH's own, because
        // Windows would look for `node` and `pnpm` in a repository first.
        let mut command = process::command(&self.program, &self.env);
        command
            .args(&self.script)
            .args(args)
            .current_dir(&self.home);
        let failed = |cause: &str| {
            Error::unusable(
                Status::DshFailed,
                format!("`dsh {}` failed{cause}", args.join(" ")),
            )
        };
        let output =
            process::run(command, &[], TIMEOUT).map_err(|cause| failed(&format!(": {cause}")))?;
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        // pnpm reports its errors on stdout.
        if output.code == Some(0) {
            Ok(printed)
        } else {
            Err(failed("").detail(printed.trim()).detail(output.stderr_tail))
        }
    }

    pub fn row_state(&self, profile: &str) -> Result<RowState> {
        let dump = self.run(&["--profile", profile, "--dump-config"])?;
        Ok(row_state_in(&dump))
    }
}

/// DSH dumps each top-level row as a `- id:` line, followed by its other keys indented by two spaces.
fn row_state_in(dump: &str) -> RowState {
    let first_line = format!("- id: {ROW_ID}");
    let mut lines = dump.lines().skip_while(|line| *line != first_line);
    if lines.next().is_none() {
        return RowState::Absent;
    }
    let mut keys = lines.take_while(|line| line.starts_with(' '));
    if keys.any(|line| line == "  disabled: true") {
        RowState::Disabled
    } else {
        RowState::Active
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_row_counts() {
        let ours = "# == dsh-aoci-driver\r\n- id: aoci-driver\r\n  name: dsh-aoci-driver\r\n";
        assert_eq!(
            row_state_in(&format!("{ours}- id: other\n  disabled: true\n")),
            RowState::Active
        );
        assert_eq!(
            row_state_in(&format!("{ours}  config:\n    disabled: true\n")),
            RowState::Active
        );
        assert_eq!(
            row_state_in(&format!("{ours}  disabled: true\n")),
            RowState::Disabled
        );
        assert_eq!(row_state_in("- id: aoci-driver-extra\n"), RowState::Absent);
    }
}
