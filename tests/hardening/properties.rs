//! What holds for any text, name or version.

use aoci_driver::aoci::Version;
use aoci_driver::base::pages;
use aoci_driver::base::pages::MAX_LINES;
use aoci_driver::base::pages::Room;
use aoci_driver::base::text;
use aoci_driver::index::volume;
use aoci_driver::maintain::reply::parse as reply;
use aoci_driver::maintain::reply::parse::Reading;
use aoci_driver::maintain::reply::parse::Says;
use proptest::prelude::*;

use crate::seeded;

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
        let meant = Reading { name: path.clone(), says: Says::Entry(entry.clone()) };
        prop_assert!(lines.unwrap()[0].readings.contains(&meant));

        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let text = format!("===/r/===\n===/r/{folder}/===\n{name}{entry}\n");
        let stored = &volume::entries(&text, "/r".into())[0];
        prop_assert_eq!((&stored.path, stored.line), (&path, &*format!("{name}{entry}")));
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
        let line = text::inert(&format!("{start}{rest}{more}{start}")).into_owned();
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

#[cfg(target_os = "linux")]
#[test]
fn gits_output_parses_for_any_file_name() {
    use std::collections::BTreeSet;

    let w = crate::support::World::new(crate::support::Server::Rc21);
    w.aligned_index(1);
    let names = crate::samples("[^/\0]{1,12}|[ -.:-@\\[-`\t\n\r文]{1,8}", 300).into_iter();
    let names: BTreeSet<_> = names.map(|name| format!("{name}.rs")).collect();
    names.iter().for_each(|name| w.write(name, name));
    let planned = |state: &str| -> BTreeSet<_> {
        let files = w.run(["refresh", "--json"]).exits(0).json()["files"].take();
        let files = files
            .as_array()
            .unwrap()
            .iter()
            .filter(|file| file["git"] == state);
        files
            .map(|file| file["path"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(planned("untracked"), names);
    w.git(["add", "--all"]);
    assert_eq!(planned("uncommitted"), names);
    w.commit("Odd names");
    assert_eq!(planned("committed"), names);
}
