//! Tool calls as a caller writes them: arguments, step files, and running them in one server process.

pub mod arguments;
mod file;
mod reference;
mod run;
pub mod schema;

pub use self::{
    file::{Preset, Step, parse, tool_name},
    run::{call, report, run},
};
