//! Writes replies, good and bad. A serial number in each entry makes it traceable.

use crate::ledger::{Meaning, Said};
use crate::order::{Item, Need, Order};
use crate::output::{Command, Written};
use crate::step::{Flaw, Part, Reply, Verb};

pub const SHARED: &str = "[CG5T]: F:Marks the folder as a module | R:- | A:- | S:-";

/// Enough for a note on each to pass the default limit of an output.
const FLOOD_LINES: usize = 700;

#[derive(Default)]
pub struct Author {
    serial: usize,
}

impl Author {
    /// `None` if the reply would be empty.
    pub fn reply(&mut self, order: &Order, reply: Reply) -> Option<Command> {
        let items = match reply.part {
            Part::Whole => &order.items[..],
            Part::First => order.items.get(..1)?,
            Part::AllButFirst => order.items.get(1..)?,
        };
        let (mut bytes, mut says, mut flaw) = (Vec::new(), Vec::new(), reply.flaw);
        for item in items {
            let (typed, meaning) = match flaw.take_if(|_| item.need == Need::Entry) {
                Some(flaw) => self.flawed_line(item, flaw),
                None => {
                    let (typed, meaning) = self.line(item, reply.verb);
                    (typed.into_bytes(), meaning)
                }
            };
            bytes.extend(typed);
            bytes.push(b'\n');
            says.push(Said {
                path: item.path,
                seen: order.seen.get(item.path).cloned(),
                meaning,
            });
        }
        if says.is_empty() {
            return None;
        }
        let partial = if reply.partial { " --partial" } else { "" };
        Some(Command {
            line: format!("{}{partial}", order.submit),
            reply: Some(Written {
                order: order.number,
                bytes,
                says,
                is_piped: reply.piped,
                is_flawed: reply.flaw.is_some(),
            }),
        })
    }

    fn line(&mut self, item: &Item, verb: Verb) -> (String, Meaning) {
        let path = item.path;
        let entry = |text: &str, mark| Meaning::Entry {
            text: text.to_owned(),
            mark,
        };
        match (item.need, verb, &item.existing) {
            (Need::Removal, ..) => (format!("remove {path}"), Meaning::Remove),
            (Need::Move(old), ..) => (format!("move {old} {path}"), Meaning::Move(old)),
            (Need::Review, ..) => (format!("reviewed {path}"), Meaning::Reviewed),
            (_, Verb::Keep, Some(existing)) => (format!("keep {path}"), entry(existing, None)),
            (_, Verb::WriteShared, _) => (format!("{path}{SHARED}"), entry(SHARED, None)),
            (_, Verb::Write | Verb::Keep, _) => {
                let mark = self.mark();
                let text = format!("[CG5T]: F:Holds {mark} | R:- | A:EDIT | S:-");
                (format!("{path}{text}"), entry(&text, Some(mark)))
            }
        }
    }

    /// The meaning is the line without its flaw, since the driver may mend it as well as refuse it.
    fn flawed_line(&mut self, item: &Item, flaw: Flaw) -> (Vec<u8>, Meaning) {
        let (path, mark) = (item.path, self.mark());
        let with_s = |s: &str| format!("[CG5T]: F:Holds {mark} | R:- | A:EDIT | S:{s}");
        let mut text = with_s("-");
        let typed = match flaw {
            Flaw::BadTag => format!("{path}{}", text.replace("CG5T", "QJ5X")).into_bytes(),
            Flaw::Wrapped(word) => {
                let (head, tail) = ("Callers must never", "a row while it is locked");
                text = with_s(&format!("{head} {word} {tail}"));
                format!("{path}{}\n{word} {tail}", with_s(head)).into_bytes()
            }
            Flaw::Trailing(end) => format!("{path}{text}{end}").into_bytes(),
            Flaw::FullWidth => {
                let wide = text
                    .replace(": ", ":")
                    .replace(':', "：")
                    .replace('|', "｜");
                format!("{path}{wide}").into_bytes()
            }
            Flaw::ProseFlood => {
                let prose = "Let me think about this file some more.\n".repeat(FLOOD_LINES);
                format!("\n{prose}\n{path}{text}").into_bytes()
            }
            Flaw::Latin1 => {
                text = with_s("Serves the café");
                let line = format!("{path}{text}");
                line.chars().map(|c| u8::try_from(c).unwrap()).collect()
            }
            Flaw::Decorated => format!("```text\n- `./{path}{text}`\n```").into_bytes(),
        };
        let mark = Some(mark);
        (typed, Meaning::Entry { text, mark })
    }

    /// Of one width, so that none is the start of another.
    fn mark(&mut self) -> String {
        self.serial += 1;
        format!("serial{:04}", self.serial)
    }
}
