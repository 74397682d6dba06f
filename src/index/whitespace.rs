//! Whether two versions of a file differ only in whitespace that carries no meaning.
//!
//! In doubt it says no, which costs an author only the reading of a diff.

use super::ObjectId;

/// The names and extensions of files in which indentation carries meaning.
const INDENTED: &str = "py pyi pyw pyx yaml yml makefile gnumakefile mk mak make am justfile build bazel bzl star \
    snakefile sconstruct sconscript hs elm purs nim fs fsx scala coffee sass styl pug haml slim gd rst md mdx tsv";

/// Those in which a line may be broken beside any punctuation.
const BRACED: &str = "rs c h cc cpp cxx hh hpp m mm java cs go js mjs cjs jsx ts mts cts tsx json jsonc kt kts \
    swift dart php proto zig";

/// Those in which, as in the braced ones, a space beside punctuation means nothing. In a shell or in CSS it does.
const SPACED: &str = "py pyi pyw pyx bazel bzl star scala toml lua sql";

struct Language {
    is_indented: bool,
    is_braced: bool,
    is_spaced: bool,
    quotes: &'static str,
    /// What a string of several lines stands between.
    long_quote: &'static str,
}

pub fn is_only_change(id: &ObjectId, old: &str, new: &str) -> bool {
    let language = Language::of(id, old);
    language.essence(old) == language.essence(new)
}

impl Language {
    fn of(id: &ObjectId, text: &str) -> Self {
        let (name, first) = (id.name().to_lowercase(), text.lines().next());
        let kind = match name.rsplit('.').next().unwrap_or_default() {
            _ if first.is_some_and(|line| line.starts_with("#!") && line.contains("python")) => {
                "py"
            }
            _ if name.starts_with("makefile") => "makefile",
            kind => kind,
        };
        let is_in = |kinds: &str| kinds.split_whitespace().any(|known| known == kind);
        Self {
            is_indented: is_in(INDENTED),
            is_braced: is_in(BRACED),
            is_spaced: is_in(BRACED) || is_in(SPACED),
            // In Rust an apostrophe mostly starts a lifetime.
            quotes: if kind == "rs" { "\"" } else { "\"'`" },
            long_quote: if is_in("go js mjs cjs jsx ts mts cts tsx") {
                "`"
            } else {
                "\"\"\""
            },
        }
    }

    /// `text` with only the whitespace that may carry meaning.
    fn essence(&self, text: &str) -> String {
        let mut essence = String::new();
        for (at, part) in text.split(self.long_quote).enumerate() {
            if at % 2 == 1 {
                essence += &part.replace('\r', "");
            } else {
                for line in part.lines().filter(|line| !line.trim().is_empty()) {
                    self.add_line(&mut essence, line);
                }
            }
            essence += self.long_quote;
        }
        essence
    }

    fn add_line(&self, essence: &mut String, line: &str) {
        if self.is_indented {
            essence.extend(line.chars().take_while(|c| c.is_whitespace()));
        }
        let line = line.trim();
        let (mut open, mut gap) = (None, Some('\n'));
        for (at, c) in line.char_indices() {
            if c.is_whitespace() && open.is_none() {
                gap = Some(' ');
                continue;
            }
            let needs_gap = !self.is_spaced || would_join(essence, c);
            essence.extend(gap.take().filter(|_| needs_gap));
            if open == Some(c) && !essence.ends_with('\\') {
                open = None;
            } else if open.is_none() && self.quotes.contains(c) && line[at + 1..].contains(c) {
                open = Some(c);
            }
            essence.push(c);
        }
        // A comment and a directive end with their line.
        if !self.is_braced || line.contains("//") || line.starts_with('#') {
            essence.push('\n');
        }
    }
}

/// Whether `next` would become one token with the end of `text`.
fn would_join(text: &str, next: char) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    (is_word(next) && text.ends_with(is_word)) || ("+-".contains(next) && text.ends_with(next))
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
            (
                "a.sh",
                "if a; then\n  b  c\nfi\n",
                "if a; then\n\tb c\n\nfi",
                true,
            ),
            ("a.sh", "rm -r /tmp/build", "rm -r /tmp /build", false),
            ("a.sh", "x=1", "x = 1", false),
            ("a.js", "// check\ncheck();", "// check check();", false),
            ("a.js", "return 1", "return\n1", false),
            ("a.js", "f(`a\n b`)", "f(`a\nb`)", false),
            ("a.c", "a - -b", "a--b", false),
            ("a.css", "a .b {}", "a.b {}", false),
            (".dockerignore", "*.log\nbuild", "*.log build", false),
            (
                "a.py",
                "a = \"\"\"\nb, c\n\"\"\"",
                "a = \"\"\"\nb,c\n\"\"\"",
                false,
            ),
            (
                "a.py",
                "a=\"\"\"\nb\n\"\"\"\n",
                "a = \"\"\"\r\nb\r\n\"\"\"\r\n",
                true,
            ),
            ("a.toml", "a=1\n", "a = 1\n", true),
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
