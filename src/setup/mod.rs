//! Getting a machine and a repository ready: aoci, a new index, its scope, and the checks of `doctor`.

pub mod doctor;
pub mod init;
pub mod install;
pub mod scope;
