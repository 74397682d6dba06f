//! Keeps the credentials that aoci is given out of diagnostics.
//!
//! Index text is never redacted. An agent proves its reading with that text, and writes it back.

use std::borrow::Cow;

/// Shorter values would match ordinary words.
const MIN_SECRET_BYTES: usize = 8;
/// A variable whose name holds one of these is taken to be a secret.
const SECRET_WORDS: [&str; 7] = [
    "DSN",
    "TOKEN",
    "SECRET",
    "PASS",
    "PWD",
    "_KEY",
    "CREDENTIAL",
];

#[derive(Clone, Debug, Default)]
pub struct Secrets {
    /// What to find and what to put there, longest first.
    replacements: Vec<(String, &'static str)>,
}

impl Secrets {
    /// Collects the secrets among the variables that are forwarded.
    pub fn among<'a>(variables: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut replacements = Vec::new();
        for (name, value) in variables {
            let name = name.to_ascii_uppercase();
            let password = password(value);
            // Our own variable has PASS in its name, but holds only the names of others.
            let has_secret_name = name != "AOCI_DRIVER_ENV_PASSTHROUGH"
                && SECRET_WORDS.iter().any(|word| name.contains(word));
            if (has_secret_name || password.is_some()) && value.len() >= MIN_SECRET_BYTES {
                replacements.push((value.to_owned(), "[redacted]"));
            }
            if let Some(password) = password {
                replacements.push((format!(":{password}@"), ":[redacted]@"));
                replacements.push((format!("password={password}"), "password=[redacted]"));
                // A password that is also the user's or the scheme's name is an ordinary word elsewhere.
                if password.len() >= MIN_SECRET_BYTES && value.matches(password).count() == 1 {
                    replacements.push((password.to_owned(), "[redacted]"));
                }
            }
        }
        let escaped: Vec<_> = replacements
            .iter()
            .flat_map(|(secret, mark)| json_forms(secret).map(|form| (form, *mark)))
            .collect();
        replacements.extend(escaped);
        replacements.sort_by(|a, b| (b.0.len(), &b.0).cmp(&(a.0.len(), &a.0)));
        replacements.dedup();
        Self { replacements }
    }

    pub fn redact<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        for (secret, replacement) in &self.replacements {
            if text.contains(secret) {
                text = text.replace(secret, replacement).into();
            }
        }
        text
    }
}

/// The password in `scheme://user:password@host`, `user:password@tcp(host)` or `password=…`.
fn password(dsn: &str) -> Option<&str> {
    let password = match dsn.split_once("password=") {
        Some((_, rest)) => rest.split([' ', '&', ';']).next()?,
        None => {
            let address = dsn.split_once("://").map_or(dsn, |(_, rest)| rest);
            let (credentials, _host) = address.rsplit_once('@')?;
            let (_user, password) = credentials.split_once(':')?;
            password
        }
    };
    // A list of paths, one of which holds an `@`, is no credential.
    (!password.is_empty() && !password.starts_with(['/', '\\'])).then_some(password)
}

/// A secret as it stands inside a JSON string, from serde and from Go.
fn json_forms(secret: &str) -> [String; 2] {
    let quoted = serde_json::Value::from(secret).to_string();
    let plain = &quoted[1..quoted.len() - 1];
    [
        plain.to_owned(),
        plain
            .replace('&', "\\u0026")
            .replace('<', "\\u003c")
            .replace('>', "\\u003e"),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dsn_and_its_password_are_hidden_in_every_spelling() {
        let secrets = Secrets::among([
            ("PG_URL", "postgres://app:hunter2-long@db/x?a=1&b=2"),
            ("LANG", "en_US.UTF-8"),
        ]);
        assert_eq!(
            secrets.redact(r"at postgres://app:hunter2-long@db/x?a=1\u0026b=2"),
            "at [redacted]"
        );
        assert_eq!(
            secrets.redact("bad password hunter2-long in en_US.UTF-8"),
            "bad password [redacted] in en_US.UTF-8"
        );
    }

    #[test]
    fn a_password_that_is_an_ordinary_word_is_hidden_only_in_its_place() {
        let secrets = Secrets::among([("AOCI_DB_MAIN_DSN", "postgres://postgres:postgres@db/x")]);
        assert_eq!(
            secrets.redact("postgres at postgres:postgres@db"),
            "postgres at postgres:[redacted]@db"
        );
    }
}
