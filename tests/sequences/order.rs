//! Work orders, as their reader knows them: from the printed text, and from the files at that time.

use crate::index::from_tag;
use crate::output::{Command, Output};
use crate::step::Path;
use crate::tree::{self, Digests};

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Entry,
    Removal,
    Review,
    /// The item's path, a file or a folder, is where this one has moved to.
    Move(Path),
}

#[derive(Clone)]
pub struct Item {
    pub path: Path,
    pub need: Need,
    /// The entry that was shown with it.
    pub existing: Option<String>,
}

#[derive(Clone)]
pub struct Order {
    pub number: usize,
    /// The command that answers it.
    pub submit: String,
    pub items: Vec<Item>,
    /// The files when it was first printed. Every reply to it is about those.
    pub seen: Digests,
}

/// In the order of their first printing.
#[derive(Default)]
pub struct Orders(Vec<Order>);

impl Orders {
    pub fn note(&mut self, output: &Output, files: &Digests) {
        let Some((next, number)) = asked(output) else {
            return;
        };
        if self.numbered(number).is_none() {
            self.0.push(Order {
                number,
                submit: next.line.clone(),
                items: Vec::new(),
                seen: files.clone(),
            });
        }
        let order = self.0.iter_mut().find(|order| order.number == number);
        let known = &mut order.unwrap().items;
        for item in listed(&output.text) {
            if known
                .iter()
                .all(|known| (known.path, known.need) != (item.path, item.need))
            {
                known.push(item);
            }
        }
    }

    /// The order that has `age` newer ones, or else the oldest.
    pub fn aged(&self, age: usize) -> Option<&Order> {
        self.0.get(self.0.len().saturating_sub(age + 1))
    }

    /// The order that `output` wants a reply to, with just the items that it lists or finds fault with.
    pub fn open_in(&self, output: &Output) -> Option<Order> {
        let (next, number) = asked(output)?;
        let mut order = self.numbered(number)?.clone();
        order.submit = next.line.clone();
        let listed = listed(&output.text);
        order.items.retain(|item| {
            listed
                .iter()
                .any(|listed| (listed.path, listed.need) == (item.path, item.need))
                || output.text.contains(&format!("{}: ", item.path))
        });
        Some(order)
    }

    fn numbered(&self, number: usize) -> Option<&Order> {
        self.0.iter().find(|order| order.number == number)
    }
}

fn asked(output: &Output) -> Option<(&Command, usize)> {
    let next = output.next.as_ref().filter(|next| next.has_word("FILE"))?;
    Some((next, next.value_of("--order")?.parse().ok()?))
}

fn listed(text: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for line in text.lines() {
        if let Some(item) = item(line) {
            items.push(item);
        } else if is_shown_entry(line)
            && let Some(item) = items.last_mut().filter(|item| item.need == Need::Entry)
        {
            item.existing.get_or_insert(from_tag(line).to_owned());
        }
    }
    items
}

fn item(line: &str) -> Option<Item> {
    let mut words = line.split(' ');
    let need = match words.next()? {
        "moved:" => {
            let need = Need::Move(tree::place(words.next()?)?);
            let path = tree::place(words.nth(1)?)?;
            return Some(Item {
                path,
                need,
                existing: None,
            });
        }
        "orphan:" => Need::Removal,
        "observed:" => Need::Review,
        count if count.parse::<usize>().is_ok() => Need::Entry,
        _ => return None,
    };
    let name = words.next()?;
    Some(Item {
        path: tree::paths().find(|path| *path == name)?,
        need,
        existing: None,
    })
}

/// A draft is shown the same way, but after a label.
fn is_shown_entry(line: &str) -> bool {
    let first_word = line
        .strip_prefix("  ")
        .and_then(|rest| rest.split(' ').next());
    first_word.is_some_and(|word| word.contains(".rs[") && word.ends_with("]:"))
}
