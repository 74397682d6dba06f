//! What every layer stands on: errors, text, files, processes and settings.

mod caller;
pub mod clock;
mod environment;
pub mod error;
pub mod files;
pub mod input;
pub mod json;
pub mod next;
pub mod pages;
pub mod process;
pub mod redaction;
pub mod settings;
mod status;
pub mod text;
pub mod threads;
pub mod user_file;
pub mod version;

pub use caller::{Caller, Listener, Notice};
pub use environment::Environment;
pub use error::{Detail, Error, Exit, Result};
pub use next::{Next, Program, Shell};
pub use redaction::Secrets;
pub use settings::{Governance, Load, Settings};
pub use status::Status;
pub use version::Version;
