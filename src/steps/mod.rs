//! Tool calls as a caller writes them: arguments, step files, and running them in one server process.

pub mod arguments;
pub mod file;
pub mod reference;
pub mod run;
pub mod schema;

pub use crate::steps::file::{Preset, Step, parse, tool_name};
pub use crate::steps::run::{call, report, run};
