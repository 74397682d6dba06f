//! `aoci_overview`: the chain of chunks, its cursors, and the proof that ends it.

use camino::Utf8Path;
use serde_json::{Value, json};

use super::delivery::{self, Delivery};
use super::{attestation, list, merge, text};
use crate::digest::{identity, sha256};
use crate::failure::{Failure, Outcome};
use crate::repo::config::Config;
use crate::repo::{Assets, Repo, governance, inventory};
use crate::{faults, generation};

const LEVELS: [&str; 5] = [
    "no_cognition",
    "index_loaded",
    "delivery_verified",
    "cognition_verified",
    "cognition_governed",
];

/// What this process has delivered, and the proof it has seen of that.
#[derive(Default)]
pub struct Reading {
    chain: Option<Chain>,
    chains_opened: usize,
}

struct Chain {
    delivery: Delivery,
    /// Set once this process has sent the first chunk.
    id: Option<String>,
    work_tree: String,
    chunks_sent: usize,
    is_confirmed: bool,
    report: Option<Value>,
}

impl Reading {
    pub fn call(&mut self, root: &Utf8Path, arguments: &Value) -> Outcome<String> {
        let assets = Assets::read(root)?;
        let scope = arguments["scope"].as_str().unwrap_or("all");
        if !list(&arguments["refresh_reasons"]).is_empty()
            && text(&arguments["refresh_event_id"]).is_empty()
        {
            return Err(Failure::bad_args(
                "refresh_reasons needs a refresh_event_id",
            ));
        }
        let cursor = text(&arguments["cursor"]);
        let is_proof = ["host_delivery_confirmation", "model_cognition_attestation"]
            .iter()
            .any(|key| arguments.get(key).is_some());
        // Only the digests are taken again for a later chunk, which keeps a long chain quick.
        let is_current = |chain: &Chain, tokens| {
            chain.delivery.identity == delivery::scope_identity(&assets, scope)
                && chain.delivery.chunk_tokens == tokens
        };
        let tokens = delivery::chunk_tokens(&Config::load(root)?);
        if let Some(chain) = &mut self.chain
            && !is_proof
            && !cursor.is_empty()
            && (is_current(chain, tokens) || generation::is_late())
        {
            let is_unchanged = is_current(chain, tokens);
            return chain.follow(root, cursor, is_unchanged);
        }

        let repo = Repo::open(root)?;
        if let Some(reply) = withheld(&repo, scope, arguments)? {
            return Ok(reply);
        }
        let is_fresh = !is_proof && cursor.is_empty();
        let kept = self
            .chain
            .take()
            .filter(|chain| !is_fresh && is_current(chain, tokens));
        let chain = self
            .chain
            .insert(kept.unwrap_or_else(|| Chain::new(Delivery::new(&repo, scope))));
        if is_proof {
            return chain.prove(&repo, arguments);
        }
        if !is_fresh {
            return chain.follow(root, cursor, true);
        }
        self.chains_opened += 1;
        chain.open(
            &repo,
            identity(&[
                &std::process::id().to_string(),
                &self.chains_opened.to_string(),
            ]),
        )
    }
}

/// The replies that carry no body.
fn withheld(repo: &Repo, scope: &str, arguments: &Value) -> Outcome<Option<String>> {
    let refusal = |mode: &str, reason: &str| {
        json!({
            "request_mode": "full",
            "delivery_mode": mode,
            "completed": false,
            "full_text_included": false,
            "fallback_reason": reason,
            "runtime_repository_root": repo.root,
            "model_full_cognition_reliable": false,
        })
    };
    Ok(if !repo.pending_transactions().is_empty() {
        Some(refusal("blocked", "recovery_pending").to_string())
    } else if arguments["check_only"] == true {
        let semantic = json!({"governance_aligned": governance::assess(repo)?.is_aligned()});
        let assessment = json!({"semantic": semantic, "cognition_receipt": repo.receipt()});
        Some(json!({"request_mode": "check_only", "delivery_mode": "checkpoint", "full_text_included": false, "assessment": assessment}).to_string())
    } else if matches!(scope, "code" | "database") && repo.assets.get(scope).is_none() {
        let mut reply = refusal("scope_absent", "requested_object_volume_absent");
        merge(
            &mut reply,
            json!({"requested_scope": scope, "scope_available": false, "asset_state": "absent"}),
        );
        Some(key_lines(&reply))
    } else if faults::is_on("CAPACITY_STOP") {
        let mut reply = refusal("capacity_stop", "host_context_capacity_exceeded");
        merge(
            &mut reply,
            json!({"estimated_tokens": repo.assets.tokens(), "next_action": "Go on from the sources."}),
        );
        Some(key_lines(&reply))
    } else {
        None
    })
}

impl Chain {
    fn new(delivery: Delivery) -> Self {
        Self {
            delivery,
            id: None,
            work_tree: String::new(),
            chunks_sent: 0,
            is_confirmed: false,
            report: None,
        }
    }

    fn open(&mut self, repo: &Repo, id: String) -> Outcome<String> {
        self.id = Some(id);
        self.chunks_sent = 1;
        let mut facts = self.facts(repo, governance::assess(repo)?.is_aligned());
        if self.delivery.chunks.len() > 1 {
            if generation::is_late() {
                self.work_tree = inventory::work_tree_stamp(&repo.root);
            }
            return Ok(self.chunk(0, facts));
        }
        merge(&mut facts, self.delivery.challenge());
        merge(
            &mut facts,
            json!({
                "delivery_mode": "full",
                "completed": true,
                "continuation_required": false,
                "full_text_included": true,
                "server_delivery_complete": true,
                "host_delivery_status": "host_delivery_unconfirmed",
                "cognition_level": 1,
                "cognition_level_state": LEVELS[1],
                "model_full_cognition_reliable": false,
                "effective_scope": self.delivery.scope,
                "cognition_receipt_v2": repo.receipt(),
            }),
        );
        Ok(format!(
            "{}\n{}cognition_level_message: Loaded, not yet proven.\n",
            key_lines(&facts),
            self.delivery.body
        ))
    }

    /// What only the first reply and the proof say about the whole body.
    fn facts(&self, repo: &Repo, is_aligned: bool) -> Value {
        let delivery = &self.delivery;
        json!({
            "request_mode": "full",
            "runtime_repository_root": repo.root,
            "index_sha256": delivery.identity,
            "entry_count": delivery.offsets.len(),
            "section_count": delivery.section_count,
            "estimated_tokens": delivery.index_bytes / 3,
            "index_bytes": delivery.index_bytes,
            "body_utf8_bytes": delivery.body.len(),
            "body_sha256": if faults::is_on("BAD_BODY") { sha256("another body") } else { delivery.body_sha256.clone() },
            "governance_aligned": is_aligned,
        })
    }

    fn cursor(&self, index: usize) -> String {
        let delivery = &self.delivery;
        match &self.id {
            Some(id) if generation::is_late() => format!("v2:{id}:{index}"),
            _ => format!("{}:{}:{index}", delivery.identity, delivery.chunk_tokens),
        }
    }

    fn follow(&mut self, root: &Utf8Path, cursor: &str, is_unchanged: bool) -> Outcome<String> {
        let delivery = &self.delivery;
        let index = (1..delivery.chunks.len()).find(|&index| self.cursor(index) == cursor);
        let Some(index) = index else {
            return Err(Failure::bad_args(
                match cursor.split(':').collect::<Vec<_>>()[..] {
                    ["v2", ..] => "overview_session_unavailable_restart_required",
                    [identity, _, _] if identity != delivery.identity => {
                        "overview_snapshot_changed"
                    }
                    [_, tokens, _] if tokens != delivery.chunk_tokens.to_string() => {
                        "overview_chunk_tokens_changed"
                    }
                    _ => "overview_cursor_invalid",
                },
            ));
        };
        if !is_unchanged
            || (cursor.starts_with("v2:") && inventory::work_tree_stamp(root) != self.work_tree)
        {
            return Err(Failure::bad_args("overview_snapshot_changed"));
        }
        if index == self.chunks_sent {
            self.chunks_sent += 1;
        }
        Ok(self.chunk(index, json!({})))
    }

    fn chunk(&self, index: usize, mut receipt: Value) -> String {
        let delivery = &self.delivery;
        let range = delivery.chunks[index].clone();
        let (bytes, is_last) = (
            &delivery.body[range.clone()],
            index + 1 == delivery.chunks.len(),
        );
        let is_spoiled = faults::number("BAD_CHUNK") == Some(index + 1);
        merge(
            &mut receipt,
            json!({
                "receipt_version": "overview-chunk-receipt/v1",
                "request_mode": "full",
                "delivery_mode": "chunked_full",
                "index_sha256": delivery.identity,
                "scope": delivery.scope,
                "chunk_tokens": delivery.chunk_tokens,
                "chunk_index": index + 1,
                "chunk_count": delivery.chunks.len(),
                "first_entry_ordinal": delivery.entries_before(range.start) + 1,
                "last_entry_ordinal": delivery.entries_before(range.end),
                "chunk_body_bytes": bytes.len(),
                "chunk_estimated_tokens": bytes.len() / 3,
                "chunk_sha256": sha256(if is_spoiled { "another chunk" } else { bytes }),
                "next_cursor": if is_last { String::new() } else { self.cursor(index + 1) },
                "completed": is_last,
                "completed_marker": is_last,
                "continuation_required": !is_last,
                "cognition_level": 1,
                "cognition_level_state": LEVELS[1],
                "model_full_cognition_reliable": false,
            }),
        );
        if is_last {
            merge(&mut receipt, delivery.challenge());
            receipt["attestation_prompt"] =
                "From memory, give the path, tag and F of the entry at each ordinal.".into();
        }
        format!("{receipt}\n<<<AOCI_OVERVIEW_CHUNK_BODY/v1>>>\n{bytes}")
    }

    /// The two halves of the proof may come together, or apart in either order.
    fn prove(&mut self, repo: &Repo, arguments: &Value) -> Outcome<String> {
        let delivery = &self.delivery;
        let is_sent = !generation::is_late() || self.chunks_sent == delivery.chunks.len();
        let confirmation = arguments.get("host_delivery_confirmation");
        if let Some(confirmation) = confirmation {
            self.is_confirmed = is_sent
                && *confirmation
                    == json!({
                        "version": "overview-delivery-receipt/v1",
                        "body_sha256": delivery.body_sha256,
                        "body_bytes": delivery.body.len(),
                        "end_marker_observed": true,
                    });
        }
        if let Some(report) = arguments.get("model_cognition_attestation") {
            self.report = Some(report.clone());
        }
        let grade = self
            .report
            .as_ref()
            .map(|report| attestation::grade(delivery, report));
        let verdict = grade.as_ref().map_or("not_provided", |grade| grade.verdict);
        // 0.1 learns of alignment only when it opens a delivery, and until then reports none.
        let is_aligned =
            (generation::is_late() || self.id.is_some()) && governance::assess(repo)?.is_aligned();
        let (integrity, level) = match (self.is_confirmed, verdict) {
            (false, _) if confirmation.is_some() => ("incomplete", 1),
            (false, _) => ("unconfirmed", 1),
            (true, "pass") => ("confirmed", 3 + usize::from(is_aligned)),
            (true, _) => ("confirmed", 2),
        };
        let is_reliable = level == 4 && grade.as_ref().is_some_and(|grade| grade.is_usable);
        let mut reply = self.facts(repo, is_aligned);
        merge(&mut reply, delivery.challenge());
        merge(
            &mut reply,
            json!({
                "delivery_mode": "attestation",
                "completed": is_reliable,
                "full_text_included": false,
                "server_delivery_complete": is_sent,
                "host_delivery_status": format!("host_delivery_{integrity}"),
                "cognition_level": level,
                "cognition_level_state": LEVELS[level],
                "model_full_cognition_reliable": is_reliable && delivery.scope == "all",
                "model_scope_cognition_reliable": is_reliable,
                "effective_scope": delivery.scope,
                "delivery_integrity": integrity,
                "model_attestation": verdict,
                "challenge_passed": format!("{}/{}", grade.map_or(0, |grade| grade.correct), delivery.questions.len()),
                "cognition_receipt_v2": repo.receipt(),
            }),
        );
        Ok(key_lines(&reply))
    }
}

fn key_lines(fields: &Value) -> String {
    let lines = fields
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| match value {
            Value::String(text) => format!("{key}: {text}\n"),
            Value::Array(items) => format!(
                "{key}: {}\n",
                items
                    .iter()
                    .map(Value::to_string)
                    .collect::<Vec<_>>()
                    .join(",")
            ),
            other => format!("{key}: {other}\n"),
        });
    format!("AOCI Overview Metadata:\n{}", lines.collect::<String>())
}
