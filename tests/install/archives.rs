//! Archives as releases have them, and as they should not.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::support::sha256;

#[derive(Clone, Copy)]
pub enum Member<'a> {
    File(&'a str, &'a [u8]),
    Link(&'a str, &'a str),
}

/// A zip or a tar.gz, as `name` says.
pub fn pack(name: &str, members: &[Member]) -> Vec<u8> {
    if name.ends_with(".zip") {
        zip(members)
    } else {
        tar_gz(members)
    }
}

/// The line of a `SHA256SUMS`.
pub fn sum(name: &str, bytes: &[u8]) -> String {
    format!("{}  {name}\n", sha256(bytes))
}

/// `text` as Windows PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn zip(members: &[Member]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        let options = SimpleFileOptions::default().unix_permissions(0o755);
        match *member {
            Member::File(path, bytes) => {
                // Deflating a whole program takes a test build many seconds.
                let method = if bytes.len() < 1000 {
                    CompressionMethod::Deflated
                } else {
                    CompressionMethod::Stored
                };
                zip.start_file(path, options.compression_method(method))
                    .unwrap();
                zip.write_all(bytes).unwrap();
            }
            Member::Link(path, target) => zip.add_symlink(path, target, options).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(members: &[Member]) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for member in members {
        let mut header = tar::Header::new_ustar();
        let (path, bytes) = match *member {
            Member::File(path, bytes) => (path, bytes),
            Member::Link(path, target) => {
                header.set_entry_type(tar::EntryType::Symlink);
                header.set_link_name(target).unwrap();
                (path, &[][..])
            }
        };
        // Not through `set_path`, which refuses the names that some tests are about.
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_mode(0o755);
        header.set_cksum();
        tar.append(&header, bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}
