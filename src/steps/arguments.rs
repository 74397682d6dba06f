//! A tool's arguments from the command line, a file or standard input.

use camino::Utf8Path;
use serde_json::{Map, Value};

use crate::base::{Error, Result, Status, input};

pub type Arguments = Map<String, Value>;

/// Reads JSON, `@FILE`, or `-` for standard input. A shell that loses the quotes also splits JSON into `words`.
pub fn from_words(words: &[String]) -> Result<Arguments> {
    let text = words.join(" ");
    match text.strip_prefix('@') {
        _ if text.trim().is_empty() => Ok(Arguments::new()),
        _ if text == "-" => from_file("-".into()),
        Some(file) => from_file(file.into()),
        None => inline(&text),
    }
}

pub fn from_file(file: &Utf8Path) -> Result<Arguments> {
    parse(&input::read(file)?, input::name(file))
}

fn parse(text: &str, name: &str) -> Result<Arguments> {
    match input::parse_json(text, name)? {
        Value::Object(arguments) => Ok(arguments),
        _ => Err(Error::usage(
            Status::BadJson,
            format!(r#"{name} must hold one JSON object, such as {{"keyword": "retry"}}"#),
        )),
    }
}

fn inline(text: &str) -> Result<Arguments> {
    let way_out = "Give it in a file as @FILE, or on standard input as -.";
    parse(text.trim_start_matches('\u{feff}'), "the argument text").map_err(|error| {
        // cmd.exe passes single quotes on.
        let first_key = text.trim_start_matches(['\'', ' ']).strip_prefix('{').map(str::trim_start);
        match first_key {
            Some(key) if key.starts_with(char::is_alphabetic) && !text.contains('"') => Error::usage(Status::QuotesStripped, format!("the JSON arrived without its double quotes, as Windows PowerShell passes it: {text:.200}")).detail(way_out),
            Some(key) if key.starts_with("\\\"") => error.detail("Its quotes arrived with backslashes, which PowerShell 7.3 and POSIX shells do not need.").detail(way_out),
            None if Utf8Path::new(text).is_file() => error.detail(format!("To read that file, write @{text}.")),
            _ => error,
        }
    })
}
