//! Where aoci keeps an index, from the repository's root.

pub const MANIFEST: &str = "aoci.txt";
pub const META_VOLUME: &str = "aoci.meta.txt";
pub const CODE_VOLUME: &str = "aoci.code.txt";
pub const DATABASE_VOLUME: &str = "aoci.database.txt";
/// The index's files, in reading order.
pub const VOLUMES: [&str; 4] = [MANIFEST, META_VOLUME, CODE_VOLUME, DATABASE_VOLUME];
/// The Volumes that hold entries.
pub const ENTRY_VOLUMES: [&str; 2] = [CODE_VOLUME, DATABASE_VOLUME];
pub const BASELINE: &str = ".aoci/baseline.json";
/// The files that a write changes, in aoci's order. The Baseline records the digests of the other two, so all three
/// are restored and staged together.
pub const WRITTEN: [&str; 3] = [CODE_VOLUME, DATABASE_VOLUME, BASELINE];
pub const CONFIG: &str = ".aoci/config.json";
pub const CURATION: &str = ".aoci/curation.json";
pub const DATABASE_BASELINE: &str = ".aoci/database-baseline.json";
pub const TRANSACTIONS: &str = ".aoci/transactions";
/// The checkpoint of an optimization pass, which is local to a checkout.
pub const PASS: &str = ".aoci/drafts/code-cognition/optimization-active.json";
