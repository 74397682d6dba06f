//! A mechanical index, so that a history without one can test the rest of the ranking.
//!
//! An entry holds a file's first comments and declared names. It says less than one that a model wrote.

use std::fs;

use regex_lite::Regex;
use serde_json::{Map, json};
use sha2::{Digest, Sha256};

use crate::checkout::Checkout;

/// Each entry is padded to about this, which is usual in real indexes, so that a budget holds as many.
const ENTRY_BYTES: usize = 330;

pub fn write(checkout: &Checkout) {
    let pattern = |pattern| Regex::new(pattern).unwrap();
    let test = pattern(
        r"(^|/)(tests|testdata|fixtures|snapshots|node_modules|dist|vendor)/|_test\.|(^|/)test_|\.(test|spec)\.",
    );
    let comment = pattern(r#"^\s*(?://+|#+ |/?\*+|""")(.{8,})"#);
    let declaration =
        pattern(r"^\s*(?:\w+ )*(?:def|class|fn|function|struct|interface|func) (\w+)");
    let mut volume = String::from("===/<repository>/===\n");
    let mut recorded = Map::new();
    for path in checkout.git(&["ls-files", "-z"]).split_terminator('\0') {
        let text = checkout.text(path);
        if text.is_empty() || test.is_match(path) {
            continue;
        }
        let first = |pattern: &Regex, glue: &str, most: usize| -> String {
            let found = text.lines().take(200).filter(|line| line.len() < 300);
            let found = found.filter_map(|line| Some(pattern.captures(line)?[1].trim().to_owned()));
            let joined = Vec::from_iter(found.take(6))
                .join(glue)
                .replace(['|', ']'], " ");
            let fitting = joined.char_indices().take_while(|(at, _)| *at < most);
            fitting.map(|(_, c)| c).collect()
        };
        let (f, a) = (first(&comment, " ", 170), first(&declaration, ",", 80));
        let padding = "-".repeat(ENTRY_BYTES.saturating_sub(path.len() + f.len() + a.len()));
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        volume += &format!(
            "===/<repository>/{folder}/===\n{name}[CG5T]: F:{f} | R:- | A:{a} | S:{padding}\n"
        );
        let digest = hex::encode(Sha256::digest(&text));
        recorded.insert(path.to_owned(), json!({"sha256": digest}));
    }
    fs::create_dir_all(checkout.root.join(".aoci")).unwrap();
    let baseline = json!({"files": recorded}).to_string();
    for (name, text) in [
        ("aoci.txt", ""),
        ("aoci.code.txt", &volume),
        (".aoci/baseline.json", &baseline),
    ] {
        fs::write(checkout.root.join(name), text).unwrap();
    }
}
