//! The parts of an entry's text, which runs from its tag on.

pub fn from_tag(line: &str) -> &str {
    &line[line.find('[').unwrap_or(0)..]
}

/// The field that starts with `key`, such as `F:`, in an entry or in the fields of an `amend` line.
pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let fields = text.split_once("]: ").map_or(text, |(_, fields)| fields);
    fields.split(" | ").find(|field| field.starts_with(key))
}

/// Its R, without the key.
pub fn related(text: &str) -> &str {
    field(text, "R:").map_or("", |field| &field[2..])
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
