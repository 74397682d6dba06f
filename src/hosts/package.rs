//! The npm package in `bundle/`, built into the program. It is both DSH's bundle and Pi's extension.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Result, files, input, user_file};

pub const NAME: &str = "dsh-aoci-driver";
/// Tells the plugin where this program is. `bundle/lib/driver.js` reads it.
const DRIVER_RECORD: &str = "driver-path.txt";

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../bundle/", $name)))),*] };
}

/// Each file's name and text. `package.json` is written last, so that a host does not load a first install that was
/// interrupted.
const FILES: &[(&str, &str)] = embed![
    "README.md",
    "cordis.patch.yml",
    "instructions/bash.md",
    "instructions/build.md",
    "instructions/command.md",
    "instructions/core.md",
    "instructions/manual.md",
    "instructions/missing.md",
    "instructions/ptc.md",
    "instructions/pwsh.md",
    "instructions/start-auto.md",
    "instructions/start-brief.md",
    "instructions/start-whole.md",
    "lib/agent.js",
    "lib/command.js",
    "lib/driver.js",
    "lib/events.js",
    "lib/hook.js",
    "lib/index.js",
    "lib/instructions.js",
    "lib/load.js",
    "lib/owned-files.js",
    "lib/pi.js",
    "lib/preset.js",
    "lib/settings.js",
    "package.json",
];

/// How a folder differs from the built-in package.
#[derive(Debug, Default)]
pub struct Difference {
    pub missing: Vec<&'static str>,
    pub changed: Vec<&'static str>,
}

impl Difference {
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.changed.is_empty()
    }
}

pub fn compare(dir: &Utf8Path) -> Result<Difference> {
    let mut difference = Difference::default();
    for &(name, text) in FILES {
        match files::read_if_present(&dir.join(name))? {
            None => difference.missing.push(name),
            Some(bytes) if bytes != text.as_bytes() => difference.changed.push(name),
            Some(_) => {}
        }
    }
    Ok(difference)
}

/// Brings `dir` up to date, and returns true if anything had to be written.
pub fn write(dir: &Utf8Path) -> Result<bool> {
    let difference = compare(dir)?;
    for (name, text) in FILES {
        if difference.missing.contains(name) || difference.changed.contains(name) {
            user_file::rewrite(&dir.join(name), text)?;
        }
    }
    Ok(!difference.is_empty())
}

/// Removes the package's own files, and the folders that held no others.
pub fn remove(dir: &Utf8Path) -> Result<()> {
    // `package.json` goes first and the record last, so that an interrupted removal is not loaded and can be repeated.
    for (name, _) in FILES.iter().rev() {
        files::remove_with_empty_folders(&dir.join(name), dir)?;
    }
    files::remove_with_empty_folders(&dir.join(DRIVER_RECORD), dir)?;
    Ok(())
}

/// The program that [`record_driver`] has recorded in `dir`, if any.
pub fn recorded_driver(dir: &Utf8Path) -> Option<Utf8PathBuf> {
    let record = input::read(&dir.join(DRIVER_RECORD)).ok()?;
    Some(record.trim().into())
}

/// Records `driver` as the program for agents to run, and returns true if that is a change.
pub fn record_driver(dir: &Utf8Path, driver: &Utf8Path) -> Result<bool> {
    let changed = recorded_driver(dir).as_deref() != Some(driver);
    if changed {
        user_file::rewrite(&dir.join(DRIVER_RECORD), format!("{driver}\n"))?;
    }
    Ok(changed)
}
