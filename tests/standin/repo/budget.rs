//! The limits that the index as it stands is over.

use serde_json::{Value, json};

use super::Repo;
use super::entry::Line;
use crate::generation;

/// The `violations` of a verdict. Tables are bound as files are.
pub fn violations(repo: &Repo) -> Vec<Value> {
    let mut violations = Vec::new();
    let (tokens, most) = (repo.assets.tokens(), repo.config.max_tokens());
    // In 0.2 the size of the whole only names the budget's status.
    if tokens > most && !generation::is_late() {
        violations.push(
            json!({"code": "whole_index_budget_exceeded", "actual_tokens": tokens, "max_tokens": most}),
        );
    }
    for entry in repo.code.entries.iter().chain(&repo.database.entries) {
        let Some(line) = Line::parse(&entry.line) else {
            continue;
        };
        for overrun in line.overruns(&repo.config) {
            violations.push(json!({
                "code": "entry_field_budget_exceeded",
                "path": entry.object,
                "field": overrun.field,
                "importance": line.importance(),
                "actual_tokens": overrun.tokens,
                "max_tokens": overrun.limit,
            }));
        }
    }
    violations
}
