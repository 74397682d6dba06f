//! The parts of an entry's text, which runs from its tag on.

pub fn from_tag(line: &str) -> &str {
    &line[line.find('[').unwrap_or(0)..]
}

/// Its R.
pub fn related(text: &str) -> &str {
    let mut fields = text.split(" | ");
    fields
        .find_map(|field| field.strip_prefix("R:"))
        .unwrap_or_default()
}

/// All of it that no `move` changes.
pub fn without_related(text: &str) -> String {
    amended(text, "R:")
}

/// `text` with `fields`, as an `amend` line has them, in place of its own.
pub fn amended(text: &str, fields: &str) -> String {
    let Some((tag, own)) = text.split_once("]: ") else {
        return text.to_owned();
    };
    let mut result = Vec::new();
    for field in own.split(" | ") {
        let is_for_it = |new: &&str| new.get(..2) == field.get(..2);
        result.push(fields.split(" | ").find(is_for_it).unwrap_or(field));
    }
    format!("{tag}]: {}", result.join(" | "))
}
