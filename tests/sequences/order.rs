//! Work orders, as their reader knows them: from the printed text, and from the files at that time.

use std::collections::BTreeMap;

use super::entry::from_tag;
use super::output::{Command, Output};
use super::step::Path;
use super::tree::{self, Digests};

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Entry,
    /// Listed under `whitespace only`.
    Reformatted,
    /// It is asked for on purpose, although the file may have been described as it is.
    Rewording,
    Removal,
    Review,
    /// The item's path, a file or a folder, is where this one has moved to.
    Move(Path),
}

#[derive(Clone)]
pub struct Item {
    pub path: Path,
    pub need: Need,
    /// The entry that `keep` would keep.
    pub existing: Option<String>,
    /// The path that this entry is still under.
    pub moved_from: Option<Path>,
    /// The entries that were shown because they name it.
    pub namers: Vec<(Path, String)>,
}

impl Item {
    pub fn new(path: Path, need: Need) -> Self {
        Self {
            path,
            need,
            existing: None,
            moved_from: None,
            namers: Vec::new(),
        }
    }

    pub fn takes_entry(&self) -> bool {
        matches!(self.need, Need::Entry | Need::Reformatted | Need::Rewording)
    }

    /// Whether one line would answer both.
    fn is_like(&self, other: &Self) -> bool {
        self.path == other.path
            && (self.need == other.need || (self.takes_entry() && other.takes_entry()))
    }
}

#[derive(Clone)]
pub struct Order {
    pub number: usize,
    /// The command that answers it.
    pub submit: String,
    pub items: Vec<Item>,
    /// What `keep whitespace-only` stands for.
    pub reformatted: Vec<Item>,
    /// The files when it was first printed. Every reply to it is about those.
    pub seen: Digests,
}

/// In the order of their first printing.
#[derive(Default)]
pub struct Orders(Vec<Order>);

impl Orders {
    /// Returns the order that `output` prints, with just the items that it lists. `entries` are the index's.
    pub fn note(
        &mut self,
        output: &Output,
        files: &Digests,
        entries: &BTreeMap<Path, String>,
    ) -> Option<Order> {
        let (next, number) = asked(output)?;
        let mut items = listed(&output.text);
        look_up_reformatted(&mut items, entries);
        if self.numbered(number).is_none() {
            let reformatted = items.iter().filter(|item| item.need == Need::Reformatted);
            self.0.push(Order {
                number,
                submit: next.line.clone(),
                items: Vec::new(),
                reformatted: reformatted.cloned().collect(),
                seen: files.clone(),
            });
        }
        let order = self.0.iter_mut().find(|order| order.number == number)?;
        for item in &items {
            match order.items.iter_mut().find(|known| known.is_like(item)) {
                Some(known) if item.need != Need::Reformatted => *known = item.clone(),
                Some(_) => {}
                None => order.items.push(item.clone()),
            }
        }
        Some(Order {
            items,
            ..order.clone()
        })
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
        let is_faulted = |path: Path| {
            output.text.contains(&format!(", {path}: "))
                || output.text.contains(&format!("\n{path}: "))
        };
        order.items.retain(|item| {
            let is_move = matches!(item.need, Need::Move(_));
            listed.iter().any(|listed| listed.is_like(item)) || (!is_move && is_faulted(item.path))
        });
        // A fault can be about a file that was only shown as part of a move, or because it names another.
        for path in tree::paths().filter(|path| is_faulted(path)) {
            if order.items.iter().all(|item| item.path != path) {
                let need = if order.seen.contains_key(path) {
                    Need::Entry
                } else {
                    Need::Removal
                };
                order.items.push(Item::new(path, need));
            }
        }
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

/// Their entries are not printed, so their reader takes them from the index.
fn look_up_reformatted(items: &mut [Item], entries: &BTreeMap<Path, String>) {
    let mut moves = Vec::new();
    for item in items.iter() {
        if let Need::Move(old) = item.need {
            moves.extend(tree::pairs(old, item.path));
        }
    }
    for item in items
        .iter_mut()
        .filter(|item| item.need == Need::Reformatted)
    {
        let origin = moves
            .iter()
            .find(|(_, to)| *to == item.path && !entries.contains_key(to));
        item.moved_from = origin.map(|(from, _)| *from);
        item.existing = entries.get(item.moved_from.unwrap_or(item.path)).cloned();
    }
}

fn listed(text: &str) -> Vec<Item> {
    let mut items = Vec::<Item>::new();
    let mut under_heading = Need::Entry;
    for line in text.lines() {
        if line.starts_with("to reword (") || line.starts_with("review (") {
            under_heading = Need::Rewording;
        } else if line.starts_with("new (") || line == "changed:" {
            under_heading = Need::Entry;
        } else if let Some(names) = line.strip_prefix("whitespace only: ") {
            let paths = names.split(' ').filter_map(tree::place);
            items.extend(paths.map(|path| Item::new(path, Need::Reformatted)));
        } else if line.starts_with("  ours: ") || line.starts_with("  theirs: ") {
            if let Some(item) = items.last_mut() {
                item.need = Need::Rewording;
            }
        } else if let Some(item) = item(line, under_heading) {
            items.push(item);
        } else if let (Some(item), Some((path, text))) = (items.last_mut(), shown_entry(line)) {
            if path == item.path {
                item.existing = Some(text);
            } else {
                item.namers.push((path, text));
            }
        }
    }
    items
}

fn item(line: &str, under_heading: Need) -> Option<Item> {
    let mut words = line.split(' ');
    let need = match words.next()? {
        "moved:" => {
            let need = Need::Move(tree::place(words.next()?)?);
            return Some(Item::new(tree::place(words.nth(1)?)?, need));
        }
        "orphan:" => Need::Removal,
        "observed:" => Need::Review,
        count if count.parse::<usize>().is_ok() => under_heading,
        _ => return None,
    };
    let origin = line.split_once("(moved from ");
    Some(Item {
        moved_from: origin.and_then(|(_, rest)| tree::place(rest.split(')').next()?)),
        ..Item::new(tree::place(words.next()?)?, need)
    })
}

/// A draft is shown the same way, but after a label.
fn shown_entry(line: &str) -> Option<(Path, String)> {
    let (name, _) = line.strip_prefix("  ")?.split_once('[')?;
    Some((tree::place(name)?, from_tag(line).to_owned()))
}
