//! The framed body of one scope, its chunks and its challenge.

use std::ops::Range;

use serde_json::{Value, json};

use crate::digest::{identity, sha256};
use crate::repo::volume::split_line;
use crate::repo::{Asset, Assets, Repo, asset_path};

pub struct Question {
    pub ordinal: usize,
    pub object: String,
    pub tag: String,
    pub purpose: String,
}

pub struct Delivery {
    pub scope: String,
    pub identity: String,
    pub body: String,
    pub body_sha256: String,
    pub index_bytes: usize,
    pub section_count: usize,
    pub chunk_tokens: usize,
    pub chunks: Vec<Range<usize>>,
    /// Where each entry starts in the body.
    pub offsets: Vec<usize>,
    pub questions: Vec<Question>,
}

fn in_scope<'a>(assets: &'a Assets, scope: &str) -> impl Iterator<Item = &'a Asset> {
    assets
        .0
        .iter()
        .filter(move |asset| scope == "all" || [scope, "root", "meta"].contains(&asset.id))
}

pub fn scope_identity(assets: &Assets, scope: &str) -> String {
    identity(
        &in_scope(assets, scope)
            .map(|asset| asset.sha256.as_str())
            .chain([scope])
            .collect::<Vec<_>>(),
    )
}

pub fn chunk_tokens(config: &crate::repo::config::Config) -> usize {
    config.number("overview_delivery.chunk_tokens", 7000)
}

impl Delivery {
    pub fn new(repo: &Repo, scope: &str) -> Self {
        let rule = "─".repeat(30);
        let mut body = format!("<<<AOCI_OVERVIEW_BODY_BEGIN/v1 scope={scope}>>>\n");
        let (mut entries, mut offsets) = (Vec::new(), Vec::new());
        let (mut index_bytes, mut section_count) = (0, 0);
        for Asset { id, text, sha256 } in in_scope(&repo.assets, scope) {
            let (path, count) = (asset_path(id), repo.object_count(id));
            body += &format!(
                "{rule}\nAOCI Cognition Asset: id={id} kind={id} path={path} sha256={sha256} object_count={count}\n{rule}\n"
            );
            if count > 0 {
                let volume = repo.volume(id);
                offsets.extend(volume.entries.iter().map(|entry| body.len() + entry.offset));
                entries.extend(&volume.entries);
                section_count += volume.sections.len();
            }
            body.extend([text.as_str(), if text.ends_with('\n') { "" } else { "\n" }]);
            index_bytes += text.len();
        }
        body += &format!("<<<AOCI_OVERVIEW_BODY_END/v1 scope={scope}>>>\n");

        let identity = scope_identity(&repo.assets, scope);
        let questions = ordinals(&identity, entries.len()).map(|ordinal| {
            let entry = entries[ordinal - 1];
            let (_, tag, rest) = split_line(&entry.line).unwrap_or_default();
            let purpose = rest
                .split('|')
                .next()
                .unwrap_or_default()
                .trim_start_matches("F:")
                .trim();
            Question {
                ordinal,
                object: entry.object.clone(),
                tag: tag.into(),
                purpose: purpose.into(),
            }
        });
        let chunk_tokens = chunk_tokens(&repo.config);
        Self {
            scope: scope.into(),
            questions: questions.collect(),
            identity,
            body_sha256: sha256(&body),
            chunks: cut(body.len(), &offsets, chunk_tokens * 3),
            body,
            index_bytes,
            section_count,
            chunk_tokens,
            offsets,
        }
    }

    /// How many entries start before `offset`.
    pub fn entries_before(&self, offset: usize) -> usize {
        self.offsets.partition_point(|&start| start < offset)
    }

    pub fn challenge(&self) -> Value {
        json!({
            "attestation_contract_version": "model-cognition-attestation/v1",
            "challenge_index_sha256": self.identity,
            "challenge_entry_sequence_sha256": identity(&["sequence", &self.identity]),
            "challenge_entry_count": self.offsets.len(),
            "challenge_digest": identity(&["challenge", &self.identity]),
            "challenge_ordinals": self.questions.iter().map(|question| question.ordinal).collect::<Vec<_>>(),
            "challenge_count": self.questions.len(),
        })
    }
}

/// One ordinal from each tenth of the index, always the same for one identity.
fn ordinals(identity: &str, entries: usize) -> impl Iterator<Item = usize> + use<> {
    let count = entries.min(10);
    let seed = usize::from_str_radix(&identity[..6], 16).unwrap_or(0);
    (0..count).map(move |part| {
        let (start, end) = (part * entries / count, (part + 1) * entries / count);
        start + (seed >> part) % (end - start) + 1
    })
}

/// Cuts before entries, into pieces as near to `limit` bytes as fit.
fn cut(length: usize, offsets: &[usize], limit: usize) -> Vec<Range<usize>> {
    let (mut chunks, mut start, mut last) = (Vec::new(), 0, 0);
    for &boundary in offsets.iter().chain([&length]) {
        if boundary - start > limit && last > start {
            chunks.push(start..last);
            start = last;
        }
        last = boundary;
    }
    chunks.push(start..length);
    chunks
}
