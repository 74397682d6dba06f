//! Tool calls as a caller writes them: arguments, step files, and running them in one server process.

pub mod arguments;
mod entries;
mod file;
mod reference;
mod run;
pub mod schema;
mod step;

pub use file::{Preset, parse};
pub use run::{Audited, run};
pub use step::{Step, tool_name};
