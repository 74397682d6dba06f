//! The parts of `base`.

pub mod environment;
pub mod error;
pub mod files;
pub mod input;
pub mod next;
pub mod pages;
pub mod process;
pub mod redaction;
pub mod settings;
pub mod status;
pub mod text;
pub mod version;
pub use status::Status;
