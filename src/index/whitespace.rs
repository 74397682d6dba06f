//! Whether two versions of a file differ only in whitespace that carries no meaning.

use super::ObjectId;

/// The names and extensions of files in which indentation and line ends do carry meaning.
const INDENTED: &str = "py pyi pyw pyx yaml yml makefile gnumakefile mk mak make am justfile build bazel bzl star \
    snakefile sconstruct sconscript hs elm purs nim fs fsx scala coffee sass styl pug haml slim gd rst md mdx tsv";

pub fn is_only_change(id: &ObjectId, old: &str, new: &str) -> bool {
    let name = id.name().to_lowercase();
    let kind = name.rsplit('.').next().unwrap_or_default();
    let is_python = old
        .lines()
        .next()
        .is_some_and(|first| first.starts_with("#!") && first.contains("python"));
    let is_indented = is_python
        || name.starts_with("makefile")
        || INDENTED.split_whitespace().any(|known| known == kind);
    // In Rust an apostrophe mostly starts a lifetime.
    let quotes = if kind == "rs" { "\"" } else { "\"'`" };
    essence(old, is_indented, quotes) == essence(new, is_indented, quotes)
}

/// `text` with only the whitespace that parts two words, stands in quotes, or if `is_indented` leads a line.
fn essence(text: &str, is_indented: bool, quotes: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut essence = String::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if is_indented {
            essence.push('\n');
            essence.extend(line.chars().take_while(|c| c.is_whitespace()));
        }
        let (mut open, mut has_gap) = (None, true);
        for (at, c) in line.char_indices() {
            if c.is_whitespace() && open.is_none() {
                has_gap = true;
                continue;
            }
            // YAML reads `a:b` and `-a` as words.
            let parts_words = is_word(c) && essence.ends_with(is_word);
            if has_gap && (parts_words || (is_indented && essence.ends_with([':', '-']))) {
                essence.push(' ');
            }
            if open == Some(c) && !essence.ends_with('\\') {
                open = None;
            } else if open.is_none() && quotes.contains(c) && line[at + 1..].contains(c) {
                open = Some(c);
            }
            essence.push(c);
            has_gap = false;
        }
    }
    essence
}

#[cfg(test)]
mod tests {
    use super::{ObjectId, is_only_change};

    #[test]
    fn whitespace_counts_where_it_means_something() {
        for (path, old, new, is_only) in [
            (
                "a.rs",
                "fn f(a:&'a u8,b:&'a u8){x}",
                "fn f(a: &'a u8, b: &'a u8) {\r\n    x\r\n}\r\n",
                true,
            ),
            ("a.rs", "let x = 1;", "letx = 1;", false),
            ("a.rs", "split(\" \")", "split(\"\")", false),
            ("a.js", "join(', ')", "join(',')", false),
            ("a.py", "if a:\n  b(1,2)  \n", "if a:\n\n  b(1, 2)\n", true),
            (
                "a.py",
                "if a:\n  b()\n  c()\n",
                "if a:\n  b()\nc()\n",
                false,
            ),
            (
                "run",
                "#!/usr/bin/python3\nif a:\n b()\n c()",
                "#!/usr/bin/python3\nif a:\n b()\nc()",
                false,
            ),
            ("ci.YML", "a:\n  b: 1\n", "a:\nb: 1\n", false),
            ("ci.yml", "a: b\n", "a:b\n", false),
            ("Makefile", "a:\n\tcc a.c\n", "a:\n    cc a.c\n", false),
        ] {
            assert_eq!(
                is_only_change(&ObjectId::new(path), old, new),
                is_only,
                "{path}: {new:?}"
            );
        }
    }
}
