//! The faults of aoci that the driver works around, each with the releases that have it.
//!
//! A workaround runs only on those releases. `docs/quirks.md` describes each one for users. aoci's own files are not
//! the driver's to delete, so those that are in the way are moved to `.aoci/driver/aoci/`.

use std::time::Duration;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::leftovers;
use crate::base::{Error, Result, Status, Version, clock, files};
use crate::index::layout::{PASS, TRANSACTIONS};
use crate::index::{ObjectId, Pass, Snapshot, Tree};
use crate::store::{Repo, workspace};

/// Another client's write has the same files as a killed one, and is done with them within this time.
const LIVE_WRITE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
pub enum Quirk {
    /// After an optimization pass has finished, every unbound update is refused as a part of that pass.
    FinishedPass,
    /// An entry is removed by its text, which fails if another file has the same line.
    TwinEntries,
    /// The second removal of one path is carried out, but leaves a receipt that blocks every later write.
    SecondRemoval,
    /// An update is not written twice in one checkout, not even on another branch.
    RepeatedUpdate,
    /// The receipt of an interrupted update stays open after Git has put a whole index back.
    AbandonedUpdate,
    /// No call drops an open optimization pass.
    StuckPass,
    /// A killed write leaves files that aoci then takes for sources, or for a reason to refuse every write.
    Leftovers,
}

impl Quirk {
    /// The first release without the fault. `None` if every release that we know has it.
    pub fn fixed_in(self) -> Option<&'static str> {
        match self {
            Self::FinishedPass => Some("0.1.0-rc13"),
            Self::TwinEntries => Some("0.1.0-rc21"),
            Self::SecondRemoval => Some("0.2.0-rc2"),
            Self::RepeatedUpdate | Self::AbandonedUpdate | Self::StuckPass | Self::Leftovers => {
                None
            }
        }
    }

    /// A build without a version number may have any fault.
    fn affects(self, version: Option<&Version>) -> bool {
        match (self.fixed_in(), version) {
            (Some(release), Some(version)) => !version.is_at_least(release),
            _ => true,
        }
    }
}

/// The workarounds for one aoci in one repository. Each does nothing where that aoci does not need it.
#[derive(Clone)]
pub struct Workarounds<'a> {
    pub repo: &'a Repo,
    pub version: Option<Version>,
}

impl Workarounds<'_> {
    fn needs(&self, quirk: Quirk) -> bool {
        quirk.affects(self.version.as_ref())
    }

    /// Moves the checkpoint of a finished pass aside. Returns true if there was one.
    pub fn forget_finished_pass(&self) -> Result<bool> {
        let is_in_the_way = self.needs(Quirk::FinishedPass)
            && self.repo.has(PASS)
            && Pass::open(self.repo).is_none();
        if is_in_the_way {
            self.move_aside(PASS)?;
        }
        Ok(is_in_the_way)
    }

    /// The files whose entries have to be reworded before that of `orphan` can be removed.
    pub fn twins_of(&self, orphan: &ObjectId, index: &Snapshot) -> Result<Vec<ObjectId>> {
        if !self.needs(Quirk::TwinEntries) {
            return Ok(Vec::new());
        }
        let twins = index.entries.twins(orphan);
        if let Some(twin) = twins.iter().find(|twin| self.repo.size(twin).is_none()) {
            let message = format!(
                "this aoci cannot remove the entries of {orphan} and {twin}, because they are the same"
            );
            let task = "upgrade aoci; or restore one of the files, and delete it again once maintenance has had its entry reworded.";
            return Err(Error::no(Status::TwinEntries, message).needs_person(task, None));
        }
        Ok(twins.into_iter().cloned().collect())
    }

    /// Moves aside the receipt of each removal that has been carried out. Returns true if there was one.
    pub fn close_finished_removals(&self) -> Result<bool> {
        if !self.needs(Quirk::SecondRemoval) {
            return Ok(false);
        }
        let mut has_closed = false;
        for name in self.repo.open_transactions() {
            if !name.starts_with("remove-") {
                continue;
            }
            let path = format!("{TRANSACTIONS}/{name}");
            let receipt: Value = serde_json::from_str(&self.repo.text(&path)?).unwrap_or_default();
            let Some(removed) = receipt["object_ref"].as_str().map(ObjectId::from_reference) else {
                continue;
            };
            let index = Snapshot::read(self.repo)?;
            if index.is_whole() && index.entries.get(&removed).is_none() {
                self.move_aside(&path)?;
                has_closed = true;
            }
        }
        Ok(has_closed)
    }

    /// The arguments of the same update, in a form that aoci has never seen.
    ///
    /// aoci looks an update up by its text, and only afterwards drops the blank lines that follow an entry. So the
    /// first entry gets a blank line that spells the present time in spaces and tabs.
    pub fn make_update_unique(&self, arguments: &Value) -> Value {
        let mut arguments = arguments.clone();
        if self.needs(Quirk::RepeatedUpdate)
            && let Some(Value::String(entry)) = arguments.pointer_mut("/entries/0/new_entry")
        {
            let time = format!("{:b}", clock::now_ms());
            entry.push('\n');
            entry.push_str(&time.replace('0', " ").replace('1', "\t"));
        }
        arguments
    }

    /// Moves the receipts of interrupted updates aside, if the index is whole and so nothing is left to close.
    ///
    /// Returns true if no receipt is left.
    pub fn close_abandoned_updates(&self) -> Result<bool> {
        let receipts = self.repo.open_transactions();
        let are_abandoned = self.needs(Quirk::AbandonedUpdate)
            && receipts.iter().all(|name| name.starts_with("entries-"))
            && Snapshot::read(self.repo)?.is_whole();
        if are_abandoned {
            for name in &receipts {
                self.move_aside(&format!("{TRANSACTIONS}/{name}"))?;
            }
        }
        Ok(are_abandoned)
    }

    /// Moves aside the files that a killed write has left, and returns their paths.
    pub fn clear_leftovers(&self) -> Result<Vec<String>> {
        let mut paths = leftovers::find(self.repo);
        if paths.is_empty() || !self.needs(Quirk::Leftovers) {
            return Ok(Vec::new());
        }
        std::thread::sleep(LIVE_WRITE_TIME);
        paths.retain(|path| self.repo.has(path));
        for path in &paths {
            leftovers::require_dispensable(self.repo, path)?;
        }
        for path in &paths {
            self.move_aside(path)?;
        }
        Ok(paths)
    }

    /// Runs `open_new` with the open pass out of the way. If that fails and opens none, the old pass comes back.
    pub fn replace_pass<T>(&self, open_new: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.needs(Quirk::StuckPass) {
            self.move_aside(PASS)?;
        }
        let outcome = open_new();
        if outcome.is_err() {
            self.restore_pass()?;
        }
        files::remove_if_present(&self.place_aside(PASS)?)?;
        outcome
    }

    /// Brings back the pass that [`Self::replace_pass`] moved aside, if no other has been opened.
    pub fn restore_pass(&self) -> Result<()> {
        let saved = self.place_aside(PASS)?;
        if !self.repo.has(PASS) && saved.exists() {
            move_file(&saved, &self.repo.path(PASS))?;
        }
        Ok(())
    }

    fn move_aside(&self, path: &str) -> Result<()> {
        move_file(&self.repo.path(path), &self.place_aside(path)?)
    }

    fn place_aside(&self, path: &str) -> Result<Utf8PathBuf> {
        let name = Utf8Path::new(path).file_name().unwrap_or_default();
        Ok(workspace::open(self.repo)?.join("aoci").join(name))
    }
}

fn move_file(from: &Utf8Path, to: &Utf8Path) -> Result<()> {
    if let Some(folder) = to.parent() {
        files::create_dir(folder)?;
    }
    files::rename(from.as_ref(), to.as_ref())
        .with_context(|| format!("cannot move {from} to {to}"))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::{Quirk, Version};

    #[test]
    fn a_workaround_ends_with_the_release_that_fixed_its_fault() {
        let affects = |quirk: Quirk, text| quirk.affects(Version::find(text).as_ref());
        assert!(affects(Quirk::FinishedPass, "0.1.0-rc12"));
        assert!(!affects(Quirk::FinishedPass, "0.1.0-rc13"));
        assert!(affects(Quirk::SecondRemoval, "0.1.1"));
        assert!(!affects(Quirk::SecondRemoval, "0.2.0-rc2"));
        assert!(affects(Quirk::TwinEntries, "dev"));
    }

    #[test]
    fn the_manual_has_a_row_for_each_quirk_with_its_releases() {
        let manual = include_str!("../../docs/quirks.md");
        for quirk in Quirk::VARIANTS {
            let releases = quirk
                .fixed_in()
                .map_or("all".into(), |release| format!("before {release}"));
            let row = format!("| `{quirk}` | {releases} |");
            assert!(manual.contains(&row), "{row}");
        }
    }
}
