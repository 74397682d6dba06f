//! Spells a command so that it runs in the caller's shell, from the caller's folder, with the caller's flags.

use camino::Utf8Path;

use super::flags::Flags;
use crate::aoci::binary;
use crate::base::{Next, Program, Settings, files};
use crate::store::locate;

const NAME: &str = env!("CARGO_PKG_NAME");
/// Commands that need no `--repo`.
const COMMANDS_WITHOUT_REPO: [&str; 5] =
    ["install-aoci", "projects", "bundle", "guide", "completions"];

pub struct Speller<'a> {
    pub flags: &'a Flags,
    pub settings: &'a Settings,
    pub root: Option<&'a Utf8Path>,
}

impl Speller<'_> {
    pub fn spell(&self, next: &Next) -> String {
        let mut command = next.clone();
        let program = match next.program {
            Program::Driver => {
                command.insert_flags(self.carried(&next.words));
                vec![self.driver()]
            }
            Program::Aoci => match binary::find(self.settings) {
                Ok(Some(path)) => self.with_repo_flag(self.name_or_path("aoci", &path), "--repo"),
                _ => self.with_repo_flag("aoci".into(), "--repo"),
            },
            Program::Git => self.with_repo_flag("git".into(), "-C"),
            Program::Other => Vec::new(),
        };
        self.settings.shell.join(&[program, command.words].concat())
    }

    /// How the caller's shell finds this program.
    pub fn driver(&self) -> String {
        match self.settings.env.this_program() {
            Ok(path) => self.name_or_path(NAME, &path),
            Err(_) => NAME.into(),
        }
    }

    /// The flags that a command of ours needs to behave like this one, unless its `words` have them.
    fn carried(&self, words: &[String]) -> Vec<String> {
        let mut flags = self.flags.carried();
        let command = words.first().map(String::as_str).unwrap_or_default();
        if let Some(root) = self.root
            && !COMMANDS_WITHOUT_REPO.contains(&command)
            && locate::nearest().as_deref() != Some(root)
        {
            flags.insert(0, ("--repo", Some(files::portable(root))));
        }
        let mut carried = Vec::new();
        for (flag, value) in flags {
            let is_given = words
                .iter()
                .any(|word| word.split('=').next() == Some(flag));
            if !is_given {
                carried.push(flag.to_owned());
                carried.extend(value);
            }
        }
        carried
    }

    /// The bare name if PATH leads to this very file, else the path.
    fn name_or_path(&self, name: &str, path: &Utf8Path) -> String {
        match self.settings.env.which(name).map(files::real_path) {
            Some(Ok(found)) if files::real_path(path).is_ok_and(|path| path == found) => {
                name.to_owned()
            }
            _ => files::portable(path),
        }
    }

    /// Another program, with the `flag` that points it at the repository unless the caller stands in its root.
    fn with_repo_flag(&self, program: String, flag: &str) -> Vec<String> {
        match self.root {
            Some(root) if !files::real_path(".").is_ok_and(|here| here == root) => {
                vec![program, flag.into(), files::portable(root)]
            }
            _ => vec![program],
        }
    }
}
