//! An entry's tag, and aoci's conditions on one, such as `A=C` and `C>=7`.

use std::str::FromStr;

use crate::base::{Error, Result, Status};

const AXES: [&str; 5] = ["A", "B", "C", "D", "E"];

/// The values of the axes A to E. D may be empty.
pub struct Tag<'a>(pub [&'a str; 5]);

impl<'a> Tag<'a> {
    /// Parses the compact form `CG5T`, or if `may_be_dotted` also the older form `C.G.5.T`.
    pub fn parse(tag: &'a str, may_be_dotted: bool) -> Option<Self> {
        let axes = match tag.split('.').collect::<Vec<_>>()[..] {
            [a, b, c, e] if may_be_dotted => [a, b, c, "", e],
            [a, b, c, d, e] if may_be_dotted => [a, b, c, d, e],
            [_] if tag.is_ascii() => {
                // A and E are one letter each, and C is the first digit. B and D are whatever lies between.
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

    /// The axis C, from 1 to 9.
    pub fn importance(&self) -> Option<u8> {
        self.0[2].parse().ok()
    }
}

#[derive(Debug)]
pub enum TagFilter {
    /// The axis with this index, where A is 0, has this value in upper or lower case.
    Is(usize, String),
    /// The importance is at least this.
    AtLeast(u32),
}

impl TagFilter {
    /// A tag that cannot be split into axes passes no filter.
    pub fn passes(&self, tag: &str) -> bool {
        let Some(tag) = Tag::parse(tag, true) else {
            return false;
        };
        match self {
            Self::Is(axis, value) => tag.0[*axis].eq_ignore_ascii_case(value),
            Self::AtLeast(min) => tag
                .importance()
                .is_some_and(|importance| u32::from(importance) >= *min),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (left, value) = text.split_once('=')?;
        let name = left.trim_end_matches('>').trim();
        let value = value.trim();
        let axis = AXES
            .iter()
            .position(|axis| axis.eq_ignore_ascii_case(name))?;
        let is_minimum = left.ends_with('>');
        if is_minimum && AXES[axis] == "C" {
            value.parse().ok().map(Self::AtLeast)
        } else if !is_minimum && !value.is_empty() {
            Some(Self::Is(axis, value.to_owned()))
        } else {
            None
        }
    }
}

impl FromStr for TagFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The error has the status and the exit code that `call search` gives for the same filter.
        Self::parse(text).ok_or_else(|| {
            Error::no(Status::ToolError, format!("{text} is not a tag filter"))
                .detail("Give one of the axes A to E and its value, as in B=G, or the least importance, as in C>=7.")
        })
    }
}
