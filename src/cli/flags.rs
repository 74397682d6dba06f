//! The flags that every command takes, as typed.

use camino::Utf8PathBuf;

use crate::base::{Governance, files};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Global options", next_display_order = 100)]
pub struct Flags {
    /// The repository: a path or a known slug [default: the nearest above the working directory]
    #[arg(long, global = true, value_name = "PATH")]
    pub repo: Option<String>,

    /// Print one JSON object, unpaged
    #[arg(long, global = true)]
    pub json: bool,

    /// The most that one call prints; 0 lifts the limit [default: 48000, or less in Claude Code and Codex]
    #[arg(long, global = true, value_name = "N")]
    pub max_bytes: Option<usize>,

    /// Stop before a server call that would pass this time; 0 lifts it [default: 45]
    #[arg(long, global = true, value_name = "SECONDS")]
    pub time_budget: Option<u64>,

    /// The agent's name [default: DSH_SESSION_ID, else PI_SESSION_ID]
    #[arg(long, global = true, value_name = "NAME")]
    pub session: Option<String>,

    /// The aoci program [default: AOCI_BIN, the settings file, then PATH]
    #[arg(long, global = true, value_name = "PATH")]
    pub aoci: Option<Utf8PathBuf>,

    /// Refuse an aoci with any other SHA-256
    #[arg(long, global = true, value_name = "HEX", hide_short_help = true)]
    pub aoci_sha256: Option<String>,

    /// The oldest aoci to accept [default: 0.1.0-rc21]
    #[arg(long, global = true, value_name = "VERSION", hide_short_help = true)]
    pub min_version: Option<String>,

    /// More variables to forward to aoci, separated by commas
    #[arg(long, global = true, value_name = "NAMES", hide_short_help = true)]
    pub env_passthrough: Option<String>,

    /// Which checks close a maintenance [default: standard]
    #[arg(long, global = true, value_name = "LEVEL", hide_short_help = true)]
    pub governance: Option<Governance>,

    /// Refuse everything that would change the index
    #[arg(long, global = true, hide_short_help = true)]
    pub read_only: bool,

    /// How long aoci may stay silent [default: 120000]
    #[arg(long, global = true, value_name = "MS", hide_short_help = true)]
    pub timeout_ms: Option<u64>,

    /// Where saved results and ledgers live [default: dsh-aoci's state folder]
    #[arg(long, global = true, value_name = "DIR", hide_short_help = true)]
    pub state_dir: Option<Utf8PathBuf>,

    /// Print this page of the result, if it still has this digest. For when nothing can be saved.
    #[arg(long, global = true, value_name = "PAGE:DIGEST", hide = true)]
    pub reprint: Option<String>,
}

impl Flags {
    /// The flags that a following command needs in order to behave like this one, `--repo` aside.
    pub fn carried(&self) -> Vec<(&'static str, Option<String>)> {
        fn text(value: &Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        let path = |value: &Option<Utf8PathBuf>| value.as_deref().map(files::portable);
        let valued = [
            ("--max-bytes", text(&self.max_bytes)),
            ("--time-budget", text(&self.time_budget)),
            ("--session", text(&self.session)),
            ("--aoci", path(&self.aoci)),
            ("--aoci-sha256", text(&self.aoci_sha256)),
            ("--min-version", text(&self.min_version)),
            ("--env-passthrough", text(&self.env_passthrough)),
            ("--governance", text(&self.governance)),
            ("--timeout-ms", text(&self.timeout_ms)),
            ("--state-dir", path(&self.state_dir)),
        ];
        let switches = [("--read-only", self.read_only), ("--json", self.json)];
        let mut carried = Vec::from(valued);
        carried.retain(|(_, value)| value.is_some());
        for (flag, is_on) in switches {
            if is_on {
                carried.push((flag, None));
            }
        }
        carried
    }
}
