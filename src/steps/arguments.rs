//! A tool's arguments from the command line, a file or standard input.

use camino::Utf8Path;
use serde_json::{Map, Value};

use crate::base::{Error, Result, Shell, Status, input};

pub type Arguments = Map<String, Value>;

/// Reads JSON, `@FILE`, or `-` for standard input. A shell that loses the quotes also splits JSON into `words`.
pub fn from_words(words: &[String], shell: Shell) -> Result<Arguments> {
    let text = words.join(" ");
    if text.trim().is_empty() {
        Ok(Arguments::new())
    } else if text == "-" {
        from_file("-".into(), shell)
    } else if let Some(file) = text.strip_prefix('@') {
        from_file(file.into(), shell)
    } else {
        parse(text.trim_start_matches('\u{feff}'), "the argument text")
            .map_err(|error| explain_quoting(&text, error))
    }
}

pub fn from_file(file: &Utf8Path, shell: Shell) -> Result<Arguments> {
    parse(&input::read_authored(file, shell)?, input::name(file))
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

/// Names the likely cause when JSON from the command line does not parse. That is usually the shell's quoting.
fn explain_quoting(text: &str, error: Error) -> Error {
    let advice = "Give it in a file as @FILE, or on standard input as -.";
    // cmd.exe passes single quotes on.
    let Some(members) = text.trim_start_matches(['\'', ' ']).strip_prefix('{') else {
        if Utf8Path::new(text).is_file() {
            return error.detail(format!("To read that file, write @{text}."));
        }
        return error;
    };
    let members = members.trim_start();
    if members.starts_with(char::is_alphabetic) && !text.contains('"') {
        let message = format!(
            "the JSON arrived without its double quotes, as Windows PowerShell passes it: {text:.200}"
        );
        return Error::usage(Status::QuotesStripped, message).detail(advice);
    }
    if members.starts_with("\\\"") {
        let cause = "Its quotes arrived with backslashes, which PowerShell 7.3 and POSIX shells do not need.";
        return error.detail(cause).detail(advice);
    }
    error
}
