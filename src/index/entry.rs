//! One line of an index: `name[tag]: F:… | R:… | A:… | S:…`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::object::ObjectId;

pub const FIELDS: [char; 4] = ['F', 'R', 'A', 'S'];

/// A line as a Volume has it, under its file's bare name. It has a name and a tag, and may break other rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Entry(String);

#[derive(Clone, Copy, Debug, Default)]
pub struct Parts<'a> {
    pub name: &'a str,
    pub tag: &'a str,
    /// Everything after the colon.
    pub rest: &'a str,
}

impl Entry {
    pub fn parse(line: &str) -> Option<Self> {
        Parts::of(line).map(|_| Self(line.to_owned()))
    }

    /// The entry of `id` that has the tag and the text of `parts`.
    pub fn of(id: &ObjectId, parts: Parts) -> Self {
        Self(parts.under(id.name()))
    }

    pub fn parts(&self) -> Parts<'_> {
        Parts::of(&self.0).unwrap_or_default()
    }

    /// The files and tables that its R names.
    pub fn relations(&self) -> Vec<ObjectId> {
        let items = self.r_items().filter(|item| !["", "-"].contains(item));
        items.map(ObjectId::from_reference).collect()
    }

    /// Whether its R names `id`.
    pub fn names(&self, id: &ObjectId) -> bool {
        self.0.contains(&**id) && self.relations().contains(id)
    }

    /// The line under the whole path, as a reply has it.
    pub fn with_path(&self, id: &ObjectId) -> String {
        self.parts().under(id)
    }

    /// The same entry with `text` in one of its fields. `None` if it lacks that field.
    pub fn with_field(&self, field: char, text: &str) -> Option<Self> {
        let parts = self.parts();
        let at = parts
            .fields()
            .iter()
            .position(|(label, _)| *label == Some(field))?;
        let (new, mut fields) = (
            format!("{field}:{text}"),
            Vec::from_iter(parts.rest.trim().split(" | ")),
        );
        fields[at] = &new;
        let rest = format!(" {}", fields.join(" | "));
        Some(Self(
            Parts {
                rest: &rest,
                ..parts
            }
            .under(parts.name),
        ))
    }

    /// This entry with the changes of both. `None` if they have changed the tag or one field in different ways.
    pub fn merged(&self, ours: &Self, theirs: &Self) -> Option<Self> {
        fn changed<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
            if ours == base {
                return Some(theirs);
            }
            (theirs == base || theirs == ours).then_some(ours)
        }
        if let Some(whole) = changed(self, ours, theirs) {
            return Some(whole.clone());
        }
        let (base, our, their) = (self.parts(), ours.parts(), theirs.parts());
        let tag = changed(base.tag, our.tag, their.tag)?;
        let mut both = Self(Parts { tag, ..our }.under(our.name));
        let [base, our, their] =
            [base, our, their].map(|parts| <[_; 4]>::try_from(parts.fields()).ok());
        let (base, our, their) = (base?, our?, their?);
        for at in 0..FIELDS.len() {
            let (field, text) = changed(base[at], our[at], their[at])?;
            both = both.with_field(field?, text)?;
        }
        Some(both)
    }

    /// The items of R.
    fn r_items(&self) -> impl Iterator<Item = &str> {
        let field = self
            .parts()
            .fields()
            .into_iter()
            .find(|(label, _)| *label == Some('R'));
        field.unwrap_or_default().1.split(',').map(str::trim)
    }

    /// The files and folders that R names.
    pub fn named(&self) -> impl Iterator<Item = ObjectId> {
        self.r_items()
            .filter_map(|item| item.strip_prefix("code:").map(ObjectId::new))
    }

    /// The same entry with the `new_name` of each file that R names. `None` if none has one.
    pub fn relinked(&self, new_name: impl Fn(&ObjectId) -> Option<ObjectId>) -> Option<Self> {
        let (mut items, mut has_changed) = (Vec::new(), false);
        for item in self.r_items() {
            let new = item
                .strip_prefix("code:")
                .and_then(|path| new_name(&ObjectId::new(path)));
            has_changed |= new.is_some();
            items.push(new.map_or(item.to_owned(), |new| new.reference()));
        }
        self.with_field('R', &items.join(","))
            .filter(|_| has_changed)
    }
}

impl<'a> Parts<'a> {
    /// Splits at the first `]:` that closes a tag, so a name may hold brackets, as `[id].tsx` does.
    pub fn of(line: &'a str) -> Option<Self> {
        let close = line.find("]: F:").or_else(|| line.find("]:"))?;
        let (name, tag) = line[..close].rsplit_once('[')?;
        let (name, rest) = (name.trim(), &line[close + 2..]);
        (!name.is_empty()).then_some(Self { name, tag, rest })
    }

    /// Each part between bars: the field that it is labelled as, and its text.
    pub fn fields(&self) -> Vec<(Option<char>, &'a str)> {
        let mut fields = Vec::new();
        for part in self.rest.trim().split(" | ").map(str::trim) {
            let label = FIELDS
                .into_iter()
                .find(|field| part.starts_with(*field) && part[1..].starts_with(':'));
            fields.push((label, label.map_or(part, |_| part[2..].trim())));
        }
        fields
    }

    fn under(&self, name: &str) -> String {
        format!("{name}[{}]:{}", self.tag, self.rest)
    }
}

impl TryFrom<String> for Entry {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        Self::parse(&line).ok_or("not an entry")
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
