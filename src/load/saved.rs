//! What reading keeps on the disk, under `driver/<slug>-<path digest>/` in the state root.
//!
//! | File | Holds |
//! |---|---|
//! | `<digest>.body`, `<digest>.json` | a delivery and its challenge, for every agent |
//! | `<digest>.pages` | the text that pages are cut from |
//! | `<agent>.chain.json` | where an agent's unfinished chain stands |
//! | `<agent>.json` | what an agent has read, and its grades |
//!
//! All of it can be fetched again, so a damaged or swept file counts as absent.

use std::fs::File;
use std::io::{
    Read, Seek, SeekFrom, Write, {self},
};
use std::ops::Range;

use anyhow::Context as _;
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::load::begin::Request;
use crate::load::chain::{Chain, Pace};
use crate::load::handover::Reader;
use crate::store::lock::Lock;
use crate::store::{Place, record};

pub struct Store {
    dir: Utf8PathBuf,
    agent: String,
    place: Place,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    after_compaction: bool,
    body_bytes: usize,
    chain: Chain,
}

#[derive(Serialize, Deserialize)]
struct Completed {
    /// Another release of aoci asks another challenge of the same body.
    aoci_sha256: String,
    chain: Chain,
}

impl Store {
    /// This agent's store. `None` where nothing is writable.
    pub fn open(ctx: &Context) -> Result<Option<Self>> {
        let repo = ctx.repo()?;
        let agent = match &ctx.settings.agent {
            Some(name) => format!("agent-{}", text::short(&text::sha256(name))),
            None => "agent".to_owned(),
        };
        Ok(ctx.root()?.map(|root| Self {
            dir: root.repo_dir(repo),
            agent,
            place: root.place,
        }))
    }

    /// Whether the next call is sure to find it. A sandbox may give each call its own temp folder.
    pub fn lasts(&self) -> bool {
        self.place != Place::Temp
    }

    pub fn reader(&self) -> Reader {
        record::load_cache(&self.own("json")).unwrap_or_default()
    }

    /// Changes the agent's record under a lock, since a host may fetch several pages side by side.
    pub fn update<T>(&self, change: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
        let _lock = Lock::briefly(&self.own("lock"))?;
        let mut reader = self.reader();
        let result = change(&mut reader)?;
        record::save(&self.own("json"), &reader)?;
        Ok(result)
    }

    /// Held from the check that an attempt is left until its grade is recorded.
    pub fn lock_attempt(&self, ctx: &Context) -> Result<Lock> {
        Lock::try_for(
            &self.own("attest.lock"),
            ctx.time_left().unwrap_or(ctx.settings.timeout),
        )?
        .ok_or_else(|| {
            Error::no(
                Status::AttestRunning,
                "another attest of this agent is still running; its verdict is the one that counts",
            )
        })
    }

    /// Keeps answers that came on standard input, so that they need no retyping.
    pub fn keep_answers(&self, answers: &str) -> Result<Utf8PathBuf> {
        let path = self.own("answers.txt");
        files::write(&path, answers)?;
        Ok(path)
    }

    /// The unfinished chain that `request` goes on with.
    pub fn progress(&self, request: &Request) -> Option<Chain> {
        let Progress {
            after_compaction,
            body_bytes,
            mut chain,
        } = record::load_cache(&self.own("chain.json"))?;
        if (chain.scope, after_compaction) != (request.source.scope, request.after_compaction) {
            return None;
        }
        chain.body = self.read(&chain.manifest.body_sha256, "body", 0..body_bytes)?;
        Some(chain)
    }

    /// Saves a chain whose first `stored_bytes` are on the disk already.
    pub fn keep_progress(
        &self,
        request: &Request,
        chain: &Chain,
        stored_bytes: usize,
    ) -> Result<()> {
        self.extend_body(chain, stored_bytes)?;
        let (after_compaction, body_bytes) = (request.after_compaction, chain.body.len());
        record::save(
            &self.own("chain.json"),
            &Progress {
                after_compaction,
                body_bytes,
                chain: chain.outline(),
            },
        )
    }

    pub fn forget_progress(&self) -> Result<()> {
        Ok(files::remove_if_present(&self.own("chain.json"))?)
    }

    pub fn complete(&self, ctx: &Context, chain: &Chain, stored_bytes: usize) -> Result<()> {
        // A body that comes in one chunk is never reused.
        if chain.chunks > 1 {
            self.extend_body(chain, stored_bytes)?;
            let completed = Completed {
                aoci_sha256: ctx.binary()?.sha256.clone(),
                chain: chain.outline(),
            };
            record::save(
                &self.shared(&chain.manifest.body_sha256, "json"),
                &completed,
            )?;
        }
        self.forget_progress()
    }

    /// The whole of the delivery that `opened` begins, if any agent has fetched it before.
    pub fn completed(&self, ctx: &Context, opened: &Chain) -> Option<Chain> {
        let digest = &opened.manifest.body_sha256;
        let Completed { aoci_sha256, chain } = record::load_cache(&self.shared(digest, "json"))?;
        let body = self.read(digest, "body", 0..opened.manifest.body_bytes)?;
        let pace = Pace {
            first: opened.pace.first,
            ..chain.pace
        };
        (aoci_sha256 == ctx.binary().ok()?.sha256 && text::sha256(&body) == *digest).then(|| {
            Chain {
                manifest: opened.manifest.clone(),
                pace,
                body,
                ..chain
            }
        })
    }

    pub fn keep_pages(&self, digest: &str, text: &str) -> Result<()> {
        Ok(files::write(&self.shared(digest, "pages"), text)?)
    }

    pub fn pages(&self, digest: &str, range: Range<usize>) -> Option<String> {
        self.read(digest, "pages", range)
    }

    /// Writes in place. The file is named after its digest, so agents that race write the same bytes
    /// at the same offsets, and no body is used before its digest has been checked.
    fn extend_body(&self, chain: &Chain, stored_bytes: usize) -> Result<()> {
        files::create_dir(&self.dir)?;
        let path = self.shared(&chain.manifest.body_sha256, "body");
        let write = || -> io::Result<()> {
            let mut file = File::options()
                .create(true)
                .write(true)
                .truncate(false)
                .open(&path)?;
            file.seek(SeekFrom::Start(stored_bytes as u64))?;
            file.write_all(&chain.body.as_bytes()[stored_bytes..])
        };
        Ok(write().with_context(|| format!("cannot write {path}"))?)
    }

    fn read(&self, digest: &str, extension: &str, range: Range<usize>) -> Option<String> {
        let mut file = File::open(self.shared(digest, extension)).ok()?;
        let mut text = String::with_capacity(
            range
                .len()
                .min(file.metadata().ok()?.len().try_into().ok()?),
        );
        file.seek(SeekFrom::Start(range.start as u64)).ok()?;
        (file
            .take(range.len() as u64)
            .read_to_string(&mut text)
            .ok()?
            == range.len())
        .then_some(text)
    }

    fn own(&self, extension: &str) -> Utf8PathBuf {
        self.dir.join(format!("{}.{extension}", self.agent))
    }

    /// Half of a digest keeps paths well inside Windows' 260 characters.
    fn shared(&self, digest: &str, extension: &str) -> Utf8PathBuf {
        self.dir.join(format!("{digest:.32}.{extension}"))
    }
}
