//! What Meta declares for one domain: its tag letters and the S quota.

use std::collections::BTreeMap;

pub struct Meta<'a> {
    /// The values of the axes `A` to `E`.
    axes: BTreeMap<char, Vec<&'a str>>,
    quota: &'a str,
}

impl<'a> Meta<'a> {
    pub fn parse(text: &'a str, domain: &str) -> Self {
        let mut meta = Self {
            axes: BTreeMap::new(),
            quota: "",
        };
        let mut is_ours = false;
        for (label, values) in text
            .lines()
            .filter_map(|line| line.strip_prefix('#')?.split_once(':'))
        {
            match label.as_bytes() {
                _ if label == "S quota" || label == "S配额" => meta.quota = values,
                b"[Tag dictionary" => is_ours = values.trim() == format!("{domain}]"),
                [axis @ b'A'..=b'E', b' ', ..] if is_ours => {
                    let values = values
                        .split_whitespace()
                        .filter_map(|item| Some(item.split_once('-')?.0));
                    meta.axes.insert(char::from(*axis), values.collect());
                }
                _ => {}
            }
        }
        meta
    }

    /// Whether `tag` is A, B, one digit, an optional D, and E, each from its axis.
    pub fn allows(&self, tag: &str) -> bool {
        let has = |axis, value: &str| {
            self.axes
                .get(&axis)
                .is_some_and(|values| values.contains(&value))
        };
        let Some(digit) = tag.find(|c: char| c.is_ascii_digit()) else {
            return false;
        };
        if !tag.is_ascii() || digit < 2 || digit + 2 > tag.len() {
            return false;
        }
        let (d, e) = tag[digit + 1..].split_at(tag.len() - digit - 2);
        has('A', &tag[..1])
            && has('B', &tag[1..digit])
            && has('C', &tag[digit..=digit])
            && (d.is_empty() || has('D', d))
            && has('E', e)
    }

    pub fn dictionary(&self) -> String {
        let axes = self
            .axes
            .iter()
            .map(|(axis, values)| format!(";{axis}={}", values.join(",")));
        format!("format=compact(A+B+C+[D]+E){}", axes.collect::<String>())
    }

    /// The most characters that S may have. Meta can raise the default but not lower it.
    pub fn s_quota(&self, importance: u64) -> usize {
        let declared = self.quota.split_whitespace().find_map(|band| {
            let (range, limit) = band.strip_prefix('C')?.split_once('≤')?;
            let (high, low) = range.split_once('-').unwrap_or((range, range));
            (low.parse().ok()?..=high.parse().ok()?)
                .contains(&importance)
                .then_some(limit.parse().ok()?)
        });
        let default = match importance {
            8.. => 600,
            4.. => 200,
            _ => 50,
        };
        declared.unwrap_or(0).max(default)
    }
}

/// The E letters that fit a file of this many lines in the starter dictionary.
pub fn scale_letters(lines: usize) -> &'static [&'static str] {
    match lines {
        ..100 => &["T"],
        100..200 => &["S"],
        200 => &["M", "S"],
        201..=400 => &["M"],
        _ => &["L"],
    }
}
