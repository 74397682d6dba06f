//! aoci's dialect of globs.

/// True if `path` matches `pattern`. `?` and `*` stay within one name, `**` also matches slashes, and `**/` matches
/// any number of folders, including none.
///
/// It tracks every position in `path` that the pattern so far can reach, so no pattern takes exponential time.
pub fn glob(pattern: &str, path: &str) -> bool {
    // Nearly every path fails this quick test.
    let mut literals = pattern.split(['*', '?', '/']);
    if !literals.all(|literal| path.contains(literal)) {
        return false;
    }
    let path: Vec<char> = path.chars().collect();
    // `reached[n]` is true if the pattern so far matches the first `n` characters.
    let mut reached = vec![false; path.len() + 1];
    reached[0] = true;
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        let token = if rest.starts_with("**/") {
            "**/"
        } else if rest.starts_with("**") {
            "**"
        } else {
            &rest[..first.len_utf8()]
        };
        rest = &rest[token.len()..];
        let before = std::mem::replace(&mut reached, vec![false; path.len() + 1]);
        reached[0] = before[0] && first == '*';
        let mut reached_earlier = false;
        for (at, &c) in path.iter().enumerate() {
            reached_earlier |= before[at];
            reached[at + 1] = match token {
                "**/" => before[at + 1] || (reached_earlier && c == '/'),
                "**" => before[at + 1] || reached_earlier,
                "*" => before[at + 1] || (reached[at] && c != '/'),
                "?" => before[at] && c != '/',
                _ => before[at] && c == first,
            };
        }
    }
    reached[path.len()]
}

/// The glob that matches `path`. aoci's globs have no escapes, so a character that they refuse or trim becomes `?`.
pub fn literal_glob(path: &str) -> String {
    let mut pattern = String::new();
    for (at, c) in path.char_indices() {
        let is_at_edge = at == 0 || at + c.len_utf8() == path.len();
        if (is_at_edge && c.is_whitespace()) || "[]{}*\\".contains(c) {
            pattern.push('?');
        } else {
            pattern.push(c);
        }
    }
    pattern
}

#[cfg(test)]
mod tests {
    use super::glob;

    #[test]
    fn globs_follow_aocis_rules() {
        for (pattern, path) in [
            ("**/tests/**", "tests/a"),
            ("**/*.rs", "a/b/文.rs"),
            ("a/?id?.ts", "a/[id].ts"),
            ("a**z", "a/b/z"),
        ] {
            assert!(glob(pattern, path), "{pattern} {path}");
        }
        for (pattern, path) in [
            ("**/tests/**", "mytests/a"),
            ("*.rs", "a/b.rs"),
            ("a?b", "a/b"),
            ("a/**", "a"),
        ] {
            assert!(!glob(pattern, path), "{pattern} {path}");
        }
        assert!(!glob(
            &("*a".repeat(40) + "?b"),
            &("b".to_owned() + &"a".repeat(200))
        ));
    }
}
