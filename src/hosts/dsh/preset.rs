//! Removes the agent preset's folder. The plugin writes it on a DSH before 0.1.7, and it stays when the package goes.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Result, files, text};

const FILES: [&str; 2] = ["agent.cordis.yml", "preset.yml"];
/// The start of each file's first line, which ends in the SHA-256 of the other lines. `bundle/lib/owned-files.js`
/// writes it.
const STAMP: &str = "# Written by dsh-aoci-driver, sha256 ";

/// Removes the preset. If someone has edited it, leaves it whole and returns its folder.
pub fn remove(home: &Utf8Path) -> Result<Option<Utf8PathBuf>> {
    let folder = home.join(".agent-presets").join("aoci-ptc");
    let paths = FILES.map(|name| folder.join(name));
    for path in &paths {
        if let Some(bytes) = files::read_if_present(path)?
            && !is_untouched(&String::from_utf8_lossy(&bytes))
        {
            return Ok(Some(folder));
        }
    }
    for path in &paths {
        files::remove_if_present(path)?;
    }
    // This fails if the user has other files in the folder, and those should stay.
    let _ = std::fs::remove_dir(folder);
    Ok(None)
}

/// True if the file has a stamp, and the stamp matches the rest.
fn is_untouched(file: &str) -> bool {
    let Some((first_line, body)) = file.split_once('\n') else {
        return false;
    };
    first_line == format!("{STAMP}{}", text::sha256(body))
}
