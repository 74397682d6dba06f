//! Work orders: what is to be done, each piece bound to the version of its source that was listed.

mod saved;
mod tally;
mod work;

pub use saved::Order;
pub use tally::Tally;
pub use work::{Bindings, Task, Worklist};
