//! `aoci_overview` on the wire: its requests, a chunk in either framing, its refusals, and the proof.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reply::{Reply, excerpt};
use super::server::Service;
use crate::base::{Error, Result, Status, text};
use crate::index::layout::{CODE_VOLUME, DATABASE_VOLUME, MANIFEST, META_VOLUME, VOLUMES};

pub const TOOL: &str = "aoci_overview";
const CHUNK_MARKER: &str = "\n<<<AOCI_OVERVIEW_CHUNK_BODY/v1>>>\n";
const BEGIN_MARKER: &str = "\n<<<AOCI_OVERVIEW_BODY_BEGIN/";

/// A part of the index. Each includes the manifest and the tag dictionary.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::Display,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum IndexPart {
    #[default]
    All,
    Project,
    Meta,
    Code,
    Database,
}

impl IndexPart {
    /// The files that aoci makes this scope's body from, in its order.
    pub fn volumes(self) -> &'static [&'static str] {
        match self {
            Self::All => &VOLUMES,
            Self::Project | Self::Meta => &[MANIFEST, META_VOLUME],
            Self::Code => &[MANIFEST, META_VOLUME, CODE_VOLUME],
            Self::Database => &[MANIFEST, META_VOLUME, DATABASE_VOLUME],
        }
    }

    fn request(self) -> Value {
        if self == Self::All {
            json!({})
        } else {
            json!({"scope": self})
        }
    }

    /// The arguments that open a delivery. `compaction` is a new event id, which declares one.
    pub fn opening(self, compaction: Option<&str>) -> Value {
        let mut request = self.request();
        if let Some(event) = compaction {
            request["refresh_reasons"] = json!(["context_compaction"]);
            request["refresh_event_id"] = event.into();
        }
        request
    }

    pub fn continuing(self, cursor: &str) -> Value {
        let mut request = self.request();
        request["cursor"] = cursor.into();
        request
    }
}

/// What the first chunk says of the whole body.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BodyManifest {
    pub body_sha256: String,
    pub body_bytes: usize,
    pub entry_count: usize,
    pub estimated_tokens: usize,
    pub chunk_count: usize,
    pub aligned: Option<bool>,
}

/// What the last chunk asks. For one index and one aoci it is always the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub index_sha256: String,
    pub entry_sequence_sha256: String,
    pub entry_count: usize,
    pub digest: String,
    pub ordinals: Vec<usize>,
}

/// One piece of a body. A small index comes as a single one.
#[derive(Debug)]
pub struct Chunk {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
    pub sha256: String,
    pub next_cursor: Option<String>,
    pub manifest: Option<BodyManifest>,
    pub challenge: Option<Challenge>,
}

/// Why aoci sent no chunk.
#[derive(Debug, PartialEq, Eq)]
pub enum NoChunk {
    /// With aoci's `fallback_reason`.
    Blocked(String),
    Capacity,
    ScopeAbsent,
    /// The index, its chunk size, or from 0.2 any source changed under the chain.
    Changed,
    /// The cursor belongs to another process, or has expired.
    CursorDead,
    /// A writer got in between two of aoci's own reads.
    Unsettled,
    /// With aoci's words.
    Other(String),
}

impl NoChunk {
    pub fn of(reply: &Reply) -> Option<Self> {
        if reply.is_error {
            let says = |token: &str| reply.text.contains(token);
            return Some(
                if says("overview_snapshot_changed") || says("overview_chunk_tokens_changed") {
                    Self::Changed
                } else if says("overview_cursor_") || says("overview_session_unavailable") {
                    Self::CursorDead
                } else if says("cognition_snapshot_unavailable") {
                    Self::Unsettled
                } else {
                    Self::Other(reply.text.clone())
                },
            );
        }
        let fields = reply.fields();
        match fields["delivery_mode"].as_str()? {
            "blocked" => Some(Self::Blocked(
                fields["fallback_reason"]
                    .as_str()
                    .unwrap_or("no reason given")
                    .into(),
            )),
            "capacity_stop" => Some(Self::Capacity),
            "scope_absent" => Some(Self::ScopeAbsent),
            _ => None,
        }
    }
}

impl Chunk {
    pub fn read(reply: &Reply) -> Result<Self> {
        Self::parse(&reply.text, &Fields(reply.fields()))
            .ok_or_else(|| unreadable("overview", reply))
    }

    fn parse(text: &str, fields: &Fields) -> Option<Self> {
        let manifest = fields.manifest();
        let challenge = fields.challenge();
        let (number, sha256, text) = match fields.number("chunk_index") {
            Some(number) => (
                number,
                fields.text("chunk_sha256")?,
                text.split_once(CHUNK_MARKER)?.1,
            ),
            None => {
                let manifest = manifest.as_ref()?;
                let body = &text[text.find(BEGIN_MARKER)? + 1..];
                // A line of prose follows the body, outside its digest.
                (
                    1,
                    manifest.body_sha256.clone(),
                    body.get(..manifest.body_bytes).unwrap_or(body),
                )
            }
        };
        let next_cursor = fields
            .text("next_cursor")
            .filter(|cursor| !cursor.is_empty());
        Some(Self {
            number,
            text: text.to_owned(),
            sha256,
            next_cursor,
            manifest,
            challenge,
        })
    }
}

/// Whether a cursor is known to die with the server that issued it, as 0.2's do.
pub fn dies_with_server(cursor: &str) -> bool {
    cursor.starts_with("v2:")
}

/// Whether this server takes a proof only after it has itself sent the whole chain.
///
/// That came with 0.2.0-rc3, the release that also added `root_overview`.
pub fn wants_whole_chain(server: &mut dyn Service) -> Result<bool> {
    server.accepts("aoci_update_entry", "root_overview")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub ordinal: usize,
    pub object_identity: String,
    pub tag: String,
    pub core_f: String,
}

/// The model's part of an attestation.
#[derive(Clone, Debug, Serialize)]
pub struct Testimony {
    pub coverage_percent: f64,
    pub system_mastery_percent: f64,
    pub confidence_percent: f64,
    pub truncation_detected: bool,
    pub unseen_sections: Vec<String>,
    pub uncertainty_reasons: Vec<String>,
    /// In the challenge's order, or aoci counts none.
    pub challenge_answers: Vec<Answer>,
}

/// The arguments that carry both halves of the proof.
pub fn proof(
    scope: IndexPart,
    manifest: &BodyManifest,
    challenge: &Challenge,
    testimony: &Testimony,
) -> Value {
    let mut attestation = json!(testimony);
    attestation["version"] = "model-cognition-attestation/v1".into();
    attestation["index_sha256"] = json!(challenge.index_sha256);
    attestation["entry_sequence_sha256"] = json!(challenge.entry_sequence_sha256);
    attestation["entry_count"] = challenge.entry_count.into();
    attestation["challenge_digest"] = json!(challenge.digest);
    attestation["reported_entry_count"] = manifest.entry_count.into();
    attestation["reported_estimated_tokens"] = manifest.estimated_tokens.into();
    let mut request = scope.request();
    request["host_delivery_confirmation"] = json!({
        "version": "overview-delivery-receipt/v1",
        "body_sha256": manifest.body_sha256,
        "body_bytes": manifest.body_bytes,
        "end_marker_observed": true,
    });
    request["model_cognition_attestation"] = attestation;
    request
}

/// aoci's verdict on a proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grade {
    /// 2 delivered, 3 attested, 4 attested and aligned.
    pub level: usize,
    /// As `9/10`.
    pub challenge_passed: String,
    pub model_attestation: String,
    pub model_full_cognition_reliable: bool,
}

impl Grade {
    /// `None` when aoci did not count the body as delivered, which says nothing about the answers.
    pub fn read(reply: &Reply) -> Result<Option<Self>> {
        let fields = Fields(reply.fields());
        if fields.flag("server_delivery_complete") == Some(false)
            || fields.0["host_delivery_status"] == "host_delivery_incomplete"
        {
            return Ok(None);
        }
        fields
            .grade()
            .map(Some)
            .ok_or_else(|| unreadable("verdict", reply))
    }

    pub fn passed(&self) -> bool {
        self.level >= 3
    }
}

fn unreadable(what: &str, reply: &Reply) -> Error {
    Error::unusable(Status::BadReply, format!("cannot understand aoci's {what}"))
        .detail(excerpt(&reply.text))
}

/// The same keys come as JSON before a chunk and as `key: value` lines elsewhere.
struct Fields(Value);

impl Fields {
    fn text(&self, key: &str) -> Option<String> {
        self.0[key].as_str().map(str::to_owned)
    }

    fn number(&self, key: &str) -> Option<usize> {
        self.0[key].as_u64()?.try_into().ok()
    }

    fn flag(&self, key: &str) -> Option<bool> {
        self.0[key].as_bool()
    }

    fn manifest(&self) -> Option<BodyManifest> {
        // The digest becomes a file's name.
        let is_digest = |digest: &String| text::is_sha256(digest);
        Some(BodyManifest {
            body_sha256: self.text("body_sha256").filter(is_digest)?,
            body_bytes: self.number("body_utf8_bytes")?,
            entry_count: self.number("entry_count")?,
            estimated_tokens: self.number("estimated_tokens")?,
            chunk_count: self.number("chunk_count").unwrap_or(1),
            aligned: self.flag("governance_aligned"),
        })
    }

    fn challenge(&self) -> Option<Challenge> {
        // A JSON array, `3,36`, a lone number, or nothing for an index without entries.
        let ordinals = self.0["challenge_ordinals"].to_string();
        Some(Challenge {
            index_sha256: self.text("challenge_index_sha256")?,
            entry_sequence_sha256: self.text("challenge_entry_sequence_sha256")?,
            entry_count: self.number("challenge_entry_count")?,
            digest: self.text("challenge_digest")?,
            ordinals: ordinals
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|word| word.parse().ok())
                .collect(),
        })
    }

    fn grade(&self) -> Option<Grade> {
        Some(Grade {
            level: self.number("cognition_level")?,
            challenge_passed: self.text("challenge_passed")?,
            model_attestation: self.text("model_attestation")?,
            model_full_cognition_reliable: self.flag("model_full_cognition_reliable")?,
        })
    }
}
