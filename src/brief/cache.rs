//! `.aoci/driver/brief.cache`: what earlier briefs worked out, each value under a hash of all that it came from.
//!
//! A changed source has another key, so no value is ever out of date. Any fault only costs time.

use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use bytes::{Buf, BufMut, Bytes};
use camino::Utf8PathBuf;
use foldhash::HashMap;

use crate::base::files;
use crate::index::Tree;
use crate::store::{Guarded, workspace};

const NAME: &str = "brief.cache";
/// Raise it when a value would be worked out differently, as after a change to `terms.rs`, the stemmer or the scope's rules.
const FORMAT: u32 = 3;
/// The coarsest file system counts time in steps of two seconds. Until one has passed, a second edit may leave no trace.
const SETTLING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(source: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        source.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The key of a file as it is now. `None` if it changed too recently for its times to prove anything.
    pub fn of_file(name: impl Hash, file: &Metadata) -> Option<Self> {
        let (changed, identity) = stamp(file)?;
        (changed.elapsed().ok()? > SETTLING).then(|| Self::of((name, changed, identity)))
    }
}

/// When a file last changed, and what else tells it from another. No program can set this time back.
#[cfg(unix)]
fn stamp(file: &Metadata) -> Option<(SystemTime, impl Hash)> {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    let identity = (file.len(), file.modified().ok(), file.ino());
    Some((SystemTime::UNIX_EPOCH + changed, identity))
}

#[cfg(windows)]
fn stamp(file: &Metadata) -> Option<(SystemTime, impl Hash)> {
    Some((file.modified().ok()?, (file.len(), file.created().ok())))
}

#[derive(Default)]
pub struct Cache {
    /// The file and its seal, where one may be kept.
    place: Option<(Utf8PathBuf, Key)>,
    saved: HashMap<Key, Bytes>,
    /// What this brief has used, which is all that is saved again.
    used: Mutex<HashMap<Key, Bytes>>,
}

impl Cache {
    pub fn open(tree: &Guarded) -> Self {
        Self::read(tree).unwrap_or_default()
    }

    fn read(tree: &Guarded) -> Option<Self> {
        // This refuses a folder that Git tracks or that has a link in it.
        let folder = workspace::open(&tree.repo).ok()?;
        // A cache that came in an archive cannot know when the file beside it was unpacked.
        let neighbour = tree.metadata(&format!("{}/.gitignore", workspace::FOLDER))?;
        let version = (FORMAT, env!("CARGO_PKG_VERSION"));
        let seal = Key::of((version, tree.root(), stamp(&neighbour)?));
        let bytes = tree.read(&format!("{}/{NAME}", workspace::FOLDER));
        let saved = bytes.ok().flatten().and_then(|bytes| decode(bytes, seal));
        Some(Self {
            place: Some((folder.join(NAME), seal)),
            saved: saved.unwrap_or_default(),
            used: Mutex::default(),
        })
    }

    pub fn get(&self, key: Key) -> Option<Bytes> {
        match self.saved.get(&key) {
            Some(saved) => Some(self.put(key, saved.clone())),
            None => self.used().get(&key).cloned(),
        }
    }

    pub fn put(&self, key: Key, value: Bytes) -> Bytes {
        self.used().insert(key, value.clone());
        value
    }

    fn used(&self) -> MutexGuard<'_, HashMap<Key, Bytes>> {
        self.used.lock().expect("no panic under this lock")
    }

    /// Writes the file if it is not what this brief has used.
    pub fn save(self) {
        let used = self.used.into_inner().expect("no panic under this lock");
        let has_news =
            used.len() != self.saved.len() || used.keys().any(|key| !self.saved.contains_key(key));
        if let Some((path, seal)) = self.place.filter(|_| has_news) {
            // On a read-only tree, each brief reads the sources.
            let _ = files::write(&path, encode(&used, seal));
        }
    }
}

/// The seal, each value after its key and its length, and a checksum.
fn encode(values: &HashMap<Key, Bytes>, seal: Key) -> Vec<u8> {
    let size: usize = values.values().map(|value| 12 + value.len()).sum();
    let mut bytes = Vec::with_capacity(12 + size);
    bytes.put_u64(seal.0);
    for (key, value) in values {
        bytes.put_u64(key.0);
        bytes.put_u32(value.len() as u32);
        bytes.put_slice(value);
    }
    bytes.put_u32(crc32fast::hash(&bytes));
    bytes
}

/// The values are parts of `bytes`, not copies. `None` for a damaged or foreign file.
fn decode(bytes: Vec<u8>, seal: Key) -> Option<HashMap<Key, Bytes>> {
    let mut rest = Bytes::from(bytes);
    let checksum = rest.split_off(rest.len().checked_sub(4)?).get_u32();
    if checksum != crc32fast::hash(&rest) || rest.try_get_u64().ok()? != seal.0 {
        return None;
    }
    let mut values = HashMap::default();
    while !rest.is_empty() {
        let key = Key(rest.try_get_u64().ok()?);
        let length = rest.try_get_u32().ok()? as usize;
        values.insert(key, (length <= rest.len()).then(|| rest.split_to(length))?);
    }
    Some(values)
}
