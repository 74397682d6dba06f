//! DSH's command line: adding and removing a bundle, and the configuration that results.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Environment, Error, Result, Status, process};

/// The row that `bundle/cordis.patch.yml` inserts.
pub const ROW: &str = "aoci-driver";
/// DSH waits up to two minutes for a profile's lock, and pnpm may restore other plugins.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Dsh {
    program: Utf8PathBuf,
    script: Option<Utf8PathBuf>,
    home: Utf8PathBuf,
    env: Environment,
}

/// Our row in a composed configuration.
#[derive(Debug, PartialEq, Eq)]
pub enum Row {
    Active,
    Disabled,
    Absent,
}

impl Dsh {
    /// `dsh` on PATH, else the DSH that last ran in `home`, which is all that an `npx` user has.
    pub fn find(env: &Environment, home: &Utf8Path) -> Option<Self> {
        let last_run = home.join("profiles/node_modules/@deepseek-ai/dsh/lib/bin.js");
        let (program, script) = match env.which("dsh") {
            Some(program) => (program, None),
            None => (
                env.which("node").filter(|_| last_run.is_file())?,
                Some(last_run),
            ),
        };
        let mut env = env.clone();
        env.set("DSH_HOME", home);
        Some(Self {
            program,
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

    pub fn row(&self, profile: &str) -> Result<Row> {
        Ok(row_in(&self.run(&[
            "--profile",
            profile,
            "--dump-config",
        ])?))
    }
}

/// DSH dumps each top-level row as a `- id:` line with its other keys indented by two.
fn row_in(dump: &str) -> Row {
    let mut lines = dump
        .lines()
        .skip_while(|line| line.strip_prefix("- id: ") != Some(ROW));
    match lines.next() {
        None => Row::Absent,
        Some(_)
            if lines
                .take_while(|line| line.starts_with(' '))
                .any(|line| line == "  disabled: true") =>
        {
            Row::Disabled
        }
        Some(_) => Row::Active,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_row_counts() {
        let ours = "# == dsh-aoci-driver\r\n- id: aoci-driver\r\n  name: dsh-aoci-driver\r\n";
        assert_eq!(
            row_in(&format!("{ours}- id: other\n  disabled: true\n")),
            Row::Active
        );
        assert_eq!(
            row_in(&format!("{ours}  config:\n    disabled: true\n")),
            Row::Active
        );
        assert_eq!(row_in(&format!("{ours}  disabled: true\n")), Row::Disabled);
        assert_eq!(row_in("- id: aoci-driver-extra\n"), Row::Absent);
    }
}
