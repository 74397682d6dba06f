//! Whether two versions of a file differ only in whitespace that carries no meaning.
//!
//! In doubt the answer is no, which only makes an author read the diff.

use super::ObjectId;

/// The names and extensions of files in which indentation carries meaning.
const INDENTED: &str = "py pyi pyw pyx yaml yml makefile gnumakefile mk mak make am justfile build bazel bzl star \
    snakefile sconstruct sconscript hs elm purs nim fs fsx scala coffee sass styl pug haml slim gd rst md mdx tsv";

/// The extensions of languages in which a line may be broken beside any punctuation.
const BRACED: &str = "rs c h cc cpp cxx hh hpp m mm java cs go js mjs cjs jsx ts mts cts tsx json jsonc kt kts \
    swift dart php proto zig";

/// The other languages in which a space beside punctuation has no meaning. In a shell or in CSS it has one.
const SPACED: &str = "py pyi pyw pyx bazel bzl star scala toml lua sql";

/// The rules of a file's language. The three flags say which of the lists above it is in.
struct Language {
    is_indented: bool,
    is_braced: bool,
    is_spaced: bool,
    /// The characters that open and close a string within a line.
    quotes: &'static str,
    /// The delimiter of a multi-line string.
    long_quote: &'static str,
}

/// True if `old` and `new`, two versions of the file `id`, differ only in whitespace without meaning.
pub fn is_only_change(id: &ObjectId, old: &str, new: &str) -> bool {
    let language = Language::of(id, old);
    language.normalize(old) == language.normalize(new)
}

impl Language {
    fn of(id: &ObjectId, text: &str) -> Self {
        let name = id.name().to_lowercase();
        let first_line = text.lines().next().unwrap_or_default();
        let kind = if first_line.starts_with("#!") && first_line.contains("python") {
            "py"
        } else if name.starts_with("makefile") {
            "makefile"
        } else {
            name.rsplit('.').next().unwrap_or_default()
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
    fn normalize(&self, text: &str) -> String {
        let mut normalized = String::new();
        for (index, part) in text.split(self.long_quote).enumerate() {
            let is_in_string = index % 2 == 1;
            if is_in_string {
                normalized += &part.replace('\r', "");
            } else {
                for line in part.lines().filter(|line| !line.trim().is_empty()) {
                    self.add_line(&mut normalized, line);
                }
            }
            normalized += self.long_quote;
        }
        normalized
    }

    fn add_line(&self, normalized: &mut String, line: &str) {
        if self.is_indented {
            normalized.extend(line.chars().take_while(|c| c.is_whitespace()));
        }
        let line = line.trim();
        let mut open_quote = None;
        // The whitespace before the next character. It is written only if it may have meaning.
        let mut gap = Some('\n');
        for (at, c) in line.char_indices() {
            if c.is_whitespace() && open_quote.is_none() {
                gap = Some(' ');
                continue;
            }
            let needs_gap = !self.is_spaced || would_join(normalized, c);
            if let Some(gap) = gap.take()
                && needs_gap
            {
                normalized.push(gap);
            }
            if open_quote == Some(c) && !normalized.ends_with('\\') {
                open_quote = None;
            } else if open_quote.is_none() && self.quotes.contains(c) && line[at + 1..].contains(c)
            {
                open_quote = Some(c);
            }
            normalized.push(c);
        }
        // A comment and a directive end with their line.
        if !self.is_braced || line.contains("//") || line.starts_with('#') {
            normalized.push('\n');
        }
    }
}

/// True if `next` would form one token with the end of `text` without a space between them.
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
