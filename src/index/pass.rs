//! An optimization pass that is not finished.

use serde::Deserialize;

use super::layout::PASS;
use super::object::ObjectId;
use super::tree::{self, Tree};
use crate::base::Status;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Pass {
    completed: bool,
    pub reviewed_count: usize,
    pub remaining_object_refs: Vec<String>,
}

impl Pass {
    /// Read from aoci's checkpoint, because asking the server would open a pass.
    pub fn open(tree: &dyn Tree) -> Option<Self> {
        let pass: Self = tree::read_json(tree, PASS, Status::ConfigInvalid).ok()??;
        (!pass.completed).then_some(pass)
    }

    pub fn awaits(&self, id: &ObjectId) -> bool {
        self.remaining_object_refs.contains(&id.reference())
    }
}
