//! Why aoci refused a write, told by its codes.
//!
//! A refusal reads `[CLASS] code: more`, or `Managed Scope failed: code: more`. Paths come only after
//! the codes, so no file's name can pass for one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// aoci's own lock is held, or its dead owner's is not yet 60 seconds old.
    Locked,
    OverBudget,
    NeedsPerson,
    /// The scope can change only once the changed files are maintained.
    WorkFirst,
    /// This server wants a batch id.
    Unbound,
    /// It has the very same update on record, from another state of the index.
    SeenBefore,
    /// An optimization pass is open, and takes no other files.
    PassOpen,
    /// An optimization pass needs an aligned index.
    NotAligned,
    /// A source, the batch or the index has changed since aoci last looked.
    Outdated,
    Other,
}

/// Two refusals have no code. These are their openings, in both languages.
const LOCK_TIMEOUTS: [&str; 5] = [
    "Timed out acquiring",
    "Could not acquire the replay-recovery",
    "原子批量索引写锁获取超时",
    "索引写锁获取超时",
    "防重恢复获取索引锁失败",
];

/// The record of an update holds the digests of the Volume that it wrote, and of the guarded ones, such as Meta.
const SEEN_BEFORE: [&str; 4] = [
    "The guarded ",
    "影响规划后受保护的",
    "The replay-prevention receipt postimage",
    "防重恢复收据postimage",
];

impl Refusal {
    pub fn of(text: &str) -> Self {
        let mut class = "";
        let mut message = text.trim();
        while let Some((inner, rest)) = message
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
        {
            class = inner;
            message = rest.trim_start();
        }
        let opens_with = |starts: &[&str]| {
            class == "write_conflict" && starts.iter().any(|start| message.starts_with(start))
        };
        if opens_with(&LOCK_TIMEOUTS) {
            return Self::Locked;
        }
        if opens_with(&SEEN_BEFORE) {
            return Self::SeenBefore;
        }
        // A later tool's schema may require the id, and then the protocol refuses in its own words.
        if class.is_empty() && message.contains("\"candidate_id\"") {
            return Self::Unbound;
        }
        for lead in ["Managed Scope failed:", "Managed Scope失败："] {
            message = message
                .split_once(lead)
                .filter(|_| class.is_empty())
                .map_or(message, |(_, rest)| rest);
        }
        let words = message
            .split([':', ',', ' ', '\n'])
            .filter(|word| !word.is_empty());
        let is_code = |word: &&str| {
            word.bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
                && word.contains('_')
        };
        let mut codes = words.take_while(is_code).chain([class]);
        // Most causes of a blocked authorization are a person's to approve; the next code says which.
        let fallback = if message.contains("auto_authorization_blocked") && class.is_empty() {
            Self::NeedsPerson
        } else {
            Self::Other
        };
        codes.find_map(Self::of_code).unwrap_or(fallback)
    }

    pub fn of_code(code: &str) -> Option<Self> {
        Some(match code.strip_prefix("managed_scope_").unwrap_or(code) {
            "lock_failed" => Self::Locked,
            "whole_index_budget_exceeded" => Self::OverBudget,
            "pending_transaction" | "deterministic_replay_failed" | "third_party_conflict" => {
                Self::Other
            }
            "index_source_stale" | "observed_evidence_review_required" => Self::WorkFirst,
            "cognition_optimization_batch_mixed" => Self::Unbound,
            code if code.ends_with("batch_id_required") || code.contains("candidate_id") => {
                Self::Unbound
            }
            code if code.ends_with("only_allowed_on_initial_request") => Self::PassOpen,
            code if code.starts_with("cognition_optimization_requires_") => Self::NotAligned,
            "write_conflict" | "replay_mismatch" | "observed_evidence_review_not_pending" => {
                Self::Outdated
            }
            code if code.starts_with("removal_target_") || code.starts_with("remove_target_") => {
                Self::Outdated
            }
            code if code.ends_with("_stale") || code.ends_with("_snapshot_changed") => {
                Self::Outdated
            }
            code if ["approval_required", "independent_review", "_relaxation"]
                .iter()
                .any(|end| code.ends_with(end)) =>
            {
                Self::NeedsPerson
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Refusal;

    #[test]
    fn only_codes_count() {
        for (text, refusal) in [
            (
                "[write_conflict] Source changed: human_approval_required",
                Refusal::Outdated,
            ),
            (
                "[bad_args] cannot read index lock/human_approval.rs",
                Refusal::Other,
            ),
            (
                "[write_conflict] Timed out acquiring the index write lock",
                Refusal::Locked,
            ),
            (
                "[bad_args] cognition_optimization_batch_mixed",
                Refusal::Unbound,
            ),
            (
                "Managed Scope failed: managed_scope_index_source_stale: a_relaxation",
                Refusal::WorkFirst,
            ),
            (
                "Managed Scope失败：managed_scope_auto_authorization_blocked: budget_policy_relaxation",
                Refusal::NeedsPerson,
            ),
        ] {
            assert_eq!(Refusal::of(text), refusal, "{text}");
        }
    }
}
