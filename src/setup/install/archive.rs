//! Takes the one program out of a zip or tar.gz. No name in an archive ever decides where a byte lands.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, ensure};
use camino::Utf8Path;

use crate::aoci::binary::FILE_NAME;
use crate::base::{Error, Result, Status};

/// For an archive, and for the program in it. Released archives are about a twentieth of this.
pub const LIMIT_BYTES: u64 = 256 << 20;

/// Writes the program in `archive` to `destination`. The archive's published `name` gives its format.
pub fn extract_program(archive: &Utf8Path, name: &str, destination: &Utf8Path) -> Result<()> {
    let file = File::open(archive).with_context(|| format!("cannot read {archive}"))?;
    let mut search = Search {
        destination,
        found: false,
    };
    let walk = if name.to_ascii_lowercase().ends_with(".zip") {
        walk_zip
    } else {
        walk_tar
    };
    let bad = |cause: String| {
        Error::unusable(Status::BadArchive, format!("cannot unpack {name}: {cause}"))
    };
    walk(file, &mut search).map_err(|cause| bad(format!("{cause:#}")))?;
    if !search.found {
        return Err(bad(format!(
            "it holds no {FILE_NAME}; is it for another system?"
        )));
    }
    Ok(())
}

fn walk_zip(file: File, search: &mut Search) -> anyhow::Result<()> {
    let mut zip = zip::ZipArchive::new(file)?;
    for index in 0..zip.len() {
        let member = zip.by_index(index)?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        search.visit(&path, member.is_file(), member.size(), member)?;
    }
    Ok(())
}

fn walk_tar(file: File, search: &mut Search) -> anyhow::Result<()> {
    for member in tar::Archive::new(flate2::read::MultiGzDecoder::new(file)).entries()? {
        let member = member?;
        let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
        search.visit(
            &path,
            member.header().entry_type().is_file(),
            member.size(),
            member,
        )?;
    }
    Ok(())
}

struct Search<'a> {
    destination: &'a Utf8Path,
    found: bool,
}

impl Search<'_> {
    fn visit(
        &mut self,
        path: &str,
        is_file: bool,
        size: u64,
        content: impl Read,
    ) -> anyhow::Result<()> {
        let parts: Vec<_> = path
            .split(['/', '\\'])
            .filter(|part| *part != ".")
            .collect();
        // Such a member would never be written, but no genuine release has one.
        let escapes = path.starts_with(['/', '\\']) || path.contains(':') || parts.contains(&"..");
        ensure!(!escapes, "it holds the unsafe path {path}");
        ensure!(
            size <= LIMIT_BYTES,
            "{path} is larger than the limit of {} MiB",
            LIMIT_BYTES >> 20
        );
        // At the root, or in the one folder that repacking tends to add.
        if !matches!(parts[..], [FILE_NAME] | [_, FILE_NAME]) {
            return Ok(());
        }
        ensure!(is_file, "{path} is not a regular file");
        ensure!(!self.found, "it holds more than one {FILE_NAME}");
        self.found = true;
        write_program(content.take(size), self.destination)
            .with_context(|| format!("cannot copy {path} to {}", self.destination))
    }
}

fn write_program(mut content: impl Read, path: &Utf8Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    let mut file = options.write(true).create(true).truncate(true).open(path)?;
    io::copy(&mut content, &mut file)?;
    file.sync_all()
}
