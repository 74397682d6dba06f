//! What holds for any text, name or version.

use proptest::prelude::*;

use super::seeded::seeded;
use crate::base::pages::{self, MAX_LINES, Room};
use crate::base::{Version, text};
use crate::index::{Entry, volume};
use crate::maintain::reply::{self, ReplyAction};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pages_rejoin_to_the_body_and_respect_the_limits(
        pieces in prop::collection::vec((any::<String>(), "\n{0,2}", 1..300_usize), 0..30),
        max_bytes in 2000..60_000_usize,
    ) {
        let body: String = pieces.iter().map(|(text, end, times)| format!("{text}{end}").repeat(*times)).collect();
        let mut joined = String::new();
        for range in pages::split(&body, Room::within(Some(max_bytes), 500), 0, None) {
            let (page, rest) = (&body[range.clone()], &body[range.end..]);
            prop_assert!(page.is_empty() == body.is_empty() && page.len() + 500 <= max_bytes && page.lines().count() < MAX_LINES);
            // Only a line that is longer than a page is cut inside.
            prop_assert!(rest.is_empty() || page.ends_with('\n') || !page.contains('\n'));
            joined += page;
        }
        prop_assert_eq!(joined, body);
    }

    #[test]
    fn entry_lines_round_trip(
        path in r"([a-z文(\[\]-]{1,8}/){0,3}[a-z文][a-z文 \[\].-]{0,10}[a-z]",
        tag in "[A-Z]{2}[1-9][A-Z]",
        fields in prop::array::uniform4(r"[^\s\p{C}]([^\p{C}]{0,40}[^\s\p{C}])?"),
        (before, after) in prop::sample::select(vec![("", ""), ("- ", ""), ("12. `", "`"), ("```\n  ./", " \n```")]),
    ) {
        let [f, r, a, s] = fields;
        let entry = format!("[{tag}]: F:{f} | R:{r} | A:{a} | S:{s}");
        let lines = reply::parse(&format!("{before}{path}{entry}{after}"), "reply");
        prop_assume!(!path.starts_with("[]"));
        let lines = lines.unwrap();
        let is_meant = |(name, says): &(_, ReplyAction)| match says {
            ReplyAction::Entry(parts) => Entry::of(name, *parts).with_path(name) == format!("{path}{entry}"),
            _ => false,
        };
        prop_assert!(lines[0].readings("/r".into()).iter().any(is_meant));

        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let text = format!("===/r/===\n===/r/{folder}/===\n{name}{entry}\n");
        let (_, id, stored) = volume::entries(&text, "/r".into()).next().unwrap();
        prop_assert_eq!((&*id, stored.to_string()), (&*path, format!("{name}{entry}")));
    }

    #[test]
    fn versions_order_by_their_numbers(a in version(), b in version()) {
        let spell = |(major, minor, patch, candidate): (u8, u8, u8, u8)| {
            let pre = if candidate == u8::MAX { String::new() } else { format!("-rc{candidate}") };
            Version::find(&format!("aoci version v{major}.{minor}.{patch}{pre} (commit 1a2b)")).unwrap()
        };
        prop_assert_eq!(spell(a).cmp(&spell(b)), a.cmp(&b));
    }

    #[test]
    fn no_text_can_become_a_line_of_ours(start in r"\s{0,2}(next:|::|##\[|##vso\[)?", rest in any::<String>(), more in "[\r\n\u{85}\u{2028}\x1b]?") {
        let line = text::escape_line(&format!("{start}{rest}{more}{start}")).into_owned();
        prop_assert!(!line.contains(text::is_unsafe) && !line.contains("##[") && !line.contains("##vso["));
        prop_assert!(!line.trim_start().starts_with("next:") && !line.trim_start().starts_with("::"));
    }
}

/// The last number is the candidate's, and its largest value stands for the release.
fn version() -> impl Strategy<Value = (u8, u8, u8, u8)> {
    (
        0..2_u8,
        0..3_u8,
        0..2_u8,
        prop_oneof![0..120_u8, Just(u8::MAX)],
    )
}
