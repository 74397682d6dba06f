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
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::time::Duration;

use anyhow::Context as _;
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use super::chain::{Chain, Pace};
use super::record::ReaderRecord;
use super::request::LoadRequest;
use crate::base::{Error, Result, Status, files, text};
use crate::store::{Binary, Lock, Place, Repo, StateRoot, record};

pub struct SavedLoads {
    dir: Utf8PathBuf,
    agent: Utf8PathBuf,
    place: Place,
}

#[derive(Serialize, Deserialize)]
struct Unfinished<C> {
    after_compaction: bool,
    body_bytes: usize,
    chain: C,
}

#[derive(Serialize, Deserialize)]
struct Completed<C> {
    /// Another release of aoci asks another challenge of the same body.
    aoci_sha256: String,
    chain: C,
}

impl SavedLoads {
    pub fn new(root: &StateRoot, repo: &Repo, agent: Option<&str>) -> Self {
        Self {
            dir: root.repo_dir(repo),
            agent: root.agent_stem(repo, agent),
            place: root.place,
        }
    }

    /// True if the next call is sure to find what is saved. A sandbox may give each call its own temp folder.
    pub fn is_persistent(&self) -> bool {
        self.place != Place::Temp
    }

    pub fn record(&self) -> ReaderRecord {
        let mut reader: ReaderRecord =
            record::load_cache(&self.agent_file("json")).unwrap_or_default();
        reader.load.take_if(|load| !load.is_consistent());
        reader
    }

    /// Changes the agent's record under a lock, since a host may fetch several pages side by side.
    pub fn update<T>(&self, change: impl FnOnce(&mut ReaderRecord) -> Result<T>) -> Result<T> {
        let _lock = Lock::briefly(&self.agent_file("lock"))?;
        let mut reader = self.record();
        let result = change(&mut reader)?;
        record::save(&self.agent_file("json"), &reader)?;
        Ok(result)
    }

    /// Held from the check that an attempt is left until its grade is recorded.
    pub fn lock_attempt(&self, timeout: Duration) -> Result<Lock> {
        let running =
            "another attest of this agent is still running; its grade is the one that counts";
        Lock::try_for(&self.agent_file("attest.lock"), timeout)?
            .ok_or(Error::no(Status::AttestRunning, running))
    }

    /// Keeps answers that came on standard input, so that they need no retyping.
    pub fn keep_answers(&self, answers: &str) -> Result<Utf8PathBuf> {
        let path = self.agent_file("answers.txt");
        files::write(&path, answers)?;
        Ok(path)
    }

    /// The unfinished chain that `request` goes on with.
    pub fn progress(&self, request: &LoadRequest) -> Option<Chain> {
        let Unfinished::<Chain> {
            after_compaction,
            body_bytes,
            mut chain,
        } = record::load_cache(&self.agent_file("chain.json"))?;
        if chain.scope != request.selection.scope || after_compaction != request.after_compaction {
            return None;
        }
        chain.body = self.read(&chain.manifest.body_sha256, "body", 0..body_bytes)?;
        Some(chain)
    }

    /// Saves a chain whose first `stored_bytes` are on the disk already.
    pub fn keep_progress(
        &self,
        request: &LoadRequest,
        chain: &Chain,
        stored_bytes: usize,
    ) -> Result<()> {
        self.extend_body(chain, stored_bytes)?;
        let unfinished = Unfinished {
            after_compaction: request.after_compaction,
            body_bytes: chain.body.len(),
            chain,
        };
        record::save(&self.agent_file("chain.json"), &unfinished)
    }

    pub fn forget_progress(&self) -> Result<()> {
        Ok(files::remove_if_present(&self.agent_file("chain.json"))?)
    }

    pub fn complete(&self, binary: &Binary, chain: &Chain, stored_bytes: usize) -> Result<()> {
        // A body that comes in one chunk is never reused.
        if chain.chunks > 1 {
            self.extend_body(chain, stored_bytes)?;
            let completed = Completed {
                aoci_sha256: binary.sha256.clone(),
                chain,
            };
            record::save(
                &self.shared_file(&chain.manifest.body_sha256, "json"),
                &completed,
            )?;
        }
        self.forget_progress()
    }

    /// The whole of the delivery that `opened` begins, if any agent has fetched it before.
    pub fn completed(&self, binary: &Binary, opened: &Chain) -> Option<Chain> {
        let digest = &opened.manifest.body_sha256;
        let Completed::<Chain> { aoci_sha256, chain } =
            record::load_cache(&self.shared_file(digest, "json"))?;
        let body = self.read(digest, "body", 0..opened.manifest.body_bytes)?;
        let pace = Pace {
            first: opened.pace.first,
            ..chain.pace
        };
        (aoci_sha256 == binary.sha256 && text::sha256(&body) == *digest).then(|| Chain {
            manifest: opened.manifest.clone(),
            pace,
            body,
            ..chain
        })
    }

    pub fn keep_pages(&self, digest: &str, text: &str) -> Result<()> {
        Ok(files::write(&self.shared_file(digest, "pages"), text)?)
    }

    pub fn pages(&self, digest: &str, range: Range<usize>) -> Option<String> {
        self.read(digest, "pages", range)
    }

    /// Writes in place. The file is named after its digest, so agents that race write the same bytes
    /// at the same offsets, and no body is used before its digest has been checked.
    fn extend_body(&self, chain: &Chain, stored_bytes: usize) -> Result<()> {
        files::create_dir(&self.dir)?;
        let path = self.shared_file(&chain.manifest.body_sha256, "body");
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
        let mut file = File::open(self.shared_file(digest, extension)).ok()?;
        file.seek(SeekFrom::Start(range.start as u64)).ok()?;
        let mut text = String::new();
        file.take(range.len() as u64)
            .read_to_string(&mut text)
            .ok()?;
        (text.len() == range.len()).then_some(text)
    }

    fn agent_file(&self, extension: &str) -> Utf8PathBuf {
        self.agent.with_extension(extension)
    }

    /// Half of a digest keeps paths well inside Windows' 260 characters.
    fn shared_file(&self, digest: &str, extension: &str) -> Utf8PathBuf {
        self.dir.join(format!("{digest:.32}.{extension}"))
    }
}
