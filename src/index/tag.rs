//! An entry's tag, and aoci's conditions on one, such as `A=C` and `C>=7`.

use std::str::FromStr;

use crate::base::{Error, Result, Status};

const AXES: [&str; 5] = ["A", "B", "C", "D", "E"];

/// The values of the axes A to E. D may be empty.
pub struct Tag<'a>(pub [&'a str; 5]);

impl<'a> Tag<'a> {
    pub fn parse(tag: &'a str, may_be_dotted: bool) -> Option<Self> {
        let axes = match tag.split('.').collect::<Vec<_>>()[..] {
            [a, b, c, e] if may_be_dotted => [a, b, c, "", e],
            [a, b, c, d, e] if may_be_dotted => [a, b, c, d, e],
            [_] if tag.is_ascii() => {
                let digit = tag
                    .find(|c: char| c.is_ascii_digit())
                    .filter(|at| *at >= 2 && at + 1 < tag.len())?;
                let last = tag.len() - 1;
                [
                    &tag[..1],
                    &tag[1..digit],
                    &tag[digit..=digit],
                    &tag[digit + 1..last],
                    &tag[last..],
                ]
            }
            _ => return None,
        };
        matches!(axes[2].as_bytes(), [b'1'..=b'9']).then_some(Self(axes))
    }
}

#[derive(Debug)]
pub enum TagFilter {
    /// An axis, counted from A, and its value in any case.
    Is(usize, String),
    /// The least importance, which is the axis C.
    AtLeast(u32),
}

impl TagFilter {
    /// A tag that cannot be split into axes passes no filter.
    pub fn passes(&self, tag: &str) -> bool {
        Tag::parse(tag, true).is_some_and(|Tag(axes)| match self {
            Self::Is(axis, value) => axes[*axis].eq_ignore_ascii_case(value),
            Self::AtLeast(least) => axes[2].parse().is_ok_and(|c: u32| c >= *least),
        })
    }
}

impl FromStr for TagFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (left, value) = text.split_once('=')?;
            let (name, value) = (left.trim_end_matches('>').trim(), value.trim());
            let axis = AXES
                .iter()
                .position(|axis| axis.eq_ignore_ascii_case(name))?;
            match left.ends_with('>') {
                true if AXES[axis] == "C" => value.parse().ok().map(Self::AtLeast),
                false if !value.is_empty() => Some(Self::Is(axis, value.to_owned())),
                _ => None,
            }
        };
        // `call search` ends the same way for it.
        parse().ok_or_else(|| {
            Error::no(Status::ToolError, format!("{text} is not a tag filter"))
                .detail("Give one of the axes A to E and its value, as in B=G, or the least importance, as in C>=7.")
        })
    }
}
