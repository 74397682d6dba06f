//! The preset folder that the plugin writes on older hosts, which outlives the package.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Result, files, text};

const FILES: [&str; 2] = ["agent.cordis.yml", "preset.yml"];
/// As in `bundle/lib/owned-files.js`: the first line, with the digest of the rest.
const STAMP: &str = "# Written by dsh-aoci-driver, sha256 ";

/// Removes the preset unless someone has edited it; then returns the folder that was kept.
pub fn remove(home: &Utf8Path) -> Result<Option<Utf8PathBuf>> {
    let folder = home.join(".agent-presets").join("aoci-ptc");
    let paths = FILES.map(|name| folder.join(name));
    for path in &paths {
        if files::read_if_present(path)?
            .is_some_and(|bytes| !is_untouched(&String::from_utf8_lossy(&bytes)))
        {
            return Ok(Some(folder));
        }
    }
    paths
        .iter()
        .try_for_each(|path| files::remove_if_present(path))?;
    // This fails, rightly, for a folder that holds other files.
    let _ = std::fs::remove_dir(folder);
    Ok(None)
}

fn is_untouched(file: &str) -> bool {
    file.split_once('\n')
        .is_some_and(|(first, body)| first.strip_prefix(STAMP) == Some(&text::sha256(body)))
}
