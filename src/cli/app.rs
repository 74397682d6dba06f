//! The command line's definition. Help, completions, the man page and the reference all come from it.

use std::ffi::OsString;

use clap::Parser;

use crate::cli::commands::{Command, mjs};
use crate::cli::flags::Flags;

const AFTER_HELP: &str = "\
Start with `aoci-driver preset overview` to load an index, `aoci-driver preset maintain` after
edits, or `aoci-driver init` for a repository that has none. `aoci-driver guide` is the manual.

The first line of output is the verdict. If the last is `next: COMMAND`, run that command.
Exit codes: 0 done, 1 the answer is no, 2 bad usage or input, 3 aoci, Git or the disk is unusable.";

/// Load, prove and maintain an AOCI repository index from a shell
#[derive(Debug, Parser)]
#[command(name = "aoci-driver", bin_name = "aoci-driver", version, args_override_self = true, after_help = AFTER_HELP)]
#[command(max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    #[command(flatten)]
    pub flags: Flags,
}

impl Cli {
    /// Parses either our own form or the mjs driver's.
    pub fn read(argv: &[OsString]) -> Result<Self, clap::Error> {
        Self::try_parse_from(mjs::translate(argv))
    }
}
