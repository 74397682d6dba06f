//! Text that a caller hands us, in a file or on standard input, as people save it.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};

use camino::Utf8Path;
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{Error, Result};
use super::next::Shell;
use super::status::Status;

pub const LIMIT_BYTES: u64 = 16 << 20;
const PIPE_ADVICE: &str =
    "Run $OutputEncoding = [Text.UTF8Encoding]::new() first, or give the text as a file.";

/// Reads the file `source`, or standard input for `-`. Line ends come back as `\n`.
pub fn read(source: &Utf8Path) -> Result<String> {
    decode(&read_bytes(source)?, name(source))
}

/// Like [`read`], for text that an agent wrote. See [`decode_authored`].
pub fn read_authored(source: &Utf8Path, shell: Shell) -> Result<String> {
    decode_authored(&read_bytes(source)?, source, shell)
}

pub fn read_bytes(source: &Utf8Path) -> Result<Vec<u8>> {
    let name = name(source);
    let mut bytes = Vec::new();
    let mut fill = |reader: &mut dyn Read| reader.take(LIMIT_BYTES + 1).read_to_end(&mut bytes);
    match source.as_str() {
        "-" => fill(&mut io::stdin().lock()),
        _ => File::open(source).and_then(|mut file| fill(&mut file)),
    }
    .map_err(|cause| {
        let error = Error::usage(Status::BadInput, format!("cannot read {name}: {cause}"));
        if source == "FILE" {
            error.detail("FILE stands for a file of yours, or - for standard input.")
        } else {
            error
        }
    })?;
    if bytes.len() as u64 > LIMIT_BYTES {
        return Err(Error::usage(
            Status::InputTooLarge,
            format!("{name} is larger than the limit of 16 MiB"),
        ));
    }
    Ok(bytes)
}

/// Like [`decode`], for text that an agent wrote. It refuses text that Windows PowerShell has damaged: that shell pipes
/// as ASCII, with a `?` in place of any other character.
pub fn decode_authored(bytes: &[u8], source: &Utf8Path, shell: Shell) -> Result<String> {
    let text = decode(bytes, name(source))?;
    let may_be_damaged = shell == Shell::Powershell && source == "-" && text.is_ascii();
    if may_be_damaged && text.lines().any(has_replaced_character) {
        let message = "standard input arrived with ? where PowerShell could not pipe a character";
        return Err(Error::usage(Status::BadEncoding, message).detail(PIPE_ADVICE));
    }
    Ok(text)
}

/// True if a `?` outside backticks stands where a real question mark would not.
fn has_replaced_character(line: &str) -> bool {
    for prose in line.split('`').step_by(2) {
        for (at, _) in prose.match_indices('?') {
            if is_replacement(&prose[..at], &prose[at + 1..]) {
                return true;
            }
        }
    }
    false
}

/// Judges a `?` by the text around it. A real one ends a word, starts a URL's query, or is part of `a ? b : c`.
fn is_replacement(before: &str, after: &str) -> bool {
    let is_doubled = after.starts_with('?');
    let starts_no_word =
        after.is_empty() || after.starts_with(|c| matches!(c, ' ' | '"' | '0'..='9'));
    let stands_alone = before.ends_with([' ', ':']) && starts_no_word;
    let is_ternary = after.contains(" : ");
    let is_inside_word =
        before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
    let is_query = after.split(' ').next().unwrap_or_default().contains('=');
    is_doubled || (stands_alone && !is_ternary) || (is_inside_word && !is_query)
}

/// The name of `source` in messages.
pub fn name(source: &Utf8Path) -> &str {
    if source == "-" {
        "standard input"
    } else {
        source.as_str()
    }
}

/// UTF-8, or UTF-16 with a BOM, as text with `\n` line ends.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        let line = text
            .lines()
            .position(|line| line.contains(['\u{fffd}', '\0']))
            .unwrap_or(0)
            + 1;
        return Err(Error::usage(
            Status::BadEncoding,
            format!("{name} is not {} text (line {line})", encoding.name()),
        )
        .detail("Save it as UTF-8, or as UTF-16 with a byte order mark."));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Parses JSON that a caller wrote. `name` says where it came from.
pub fn parse_json<T: DeserializeOwned>(text: &str, name: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        let problem = if cause.is_data() {
            "has the wrong shape"
        } else {
            "is not valid JSON"
        };
        let mut message = format!("{name} {problem}: {cause}");
        // The name of our own type would tell the caller nothing.
        if let Some((start, rest)) = message.rsplit_once("expected struct ") {
            let place = rest.find(" at line ").map_or("", |at| &rest[at..]);
            message = format!("{start}expected an object{place}");
        }
        Error::usage(Status::BadJson, message)
    })
}

/// Parses from any JSON in which no object has the same key twice.
#[derive(Default)]
pub(super) struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = object.next_key::<String>()? {
            if !seen.insert(key.clone()) {
                return Err(de::Error::custom(format!("the key {key:?} is repeated")));
            }
            object.next_value::<Self>()?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }
}
