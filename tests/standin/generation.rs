//! Which aoci this process stands in for: 0.1.0-rc21, or 0.2 from its third candidate on.

use crate::faults::setting;

pub fn is_late() -> bool {
    setting("GENERATION").is_some_and(|name| name == "late")
}

pub fn version() -> String {
    setting("VERSION").unwrap_or_else(|| if is_late() { "0.2.0-rc4" } else { "0.1.0-rc21" }.into())
}
