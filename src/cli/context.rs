//! What one invocation knows: its settings, and the repository, state root and aoci, each found on first use.

use std::ffi::OsString;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};

use crate::aoci::{Aoci, Binary, Version, binary};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::next::{Next, Program};
use crate::base::redaction::Secrets;
use crate::base::settings::Settings;
use crate::git::Git;
use crate::store::repo::Repo;
use crate::store::{Root, projects, workspace};
use crate::{aoci, git};

const NAME: &str = env!("CARGO_PKG_NAME");
/// Commands that need no `--repo`.
const ANYWHERE: [&str; 5] = ["install-aoci", "projects", "bundle", "guide", "completions"];

pub struct Context {
    pub settings: Settings,
    pub flags: super::flags::Flags,
    pub secrets: Secrets,
    /// The command line as it was given.
    pub argv: Vec<OsString>,
    settings_fault: Option<Error>,
    started: Instant,
    repo: OnceLock<Result<Repo>>,
    root: OnceLock<Result<Option<Root>>>,
    binary: OnceLock<Result<Binary>>,
    aoci: OnceLock<Result<Aoci>>,
    driver: OnceLock<String>,
    notes: Mutex<Vec<String>>,
}

fn once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(Clone::clone)
}

impl Context {
    pub fn new(
        flags: super::flags::Flags,
        settings: Settings,
        settings_fault: Option<Error>,
        argv: Vec<OsString>,
    ) -> Self {
        let forwarded = settings
            .child_env
            .iter()
            .filter_map(|(name, value)| Some((name, value.to_str()?)));
        Self {
            secrets: Secrets::among(forwarded),
            settings,
            flags,
            argv,
            settings_fault,
            started: Instant::now(),
            repo: OnceLock::new(),
            root: OnceLock::new(),
            binary: OnceLock::new(),
            aoci: OnceLock::new(),
            driver: OnceLock::new(),
            notes: Mutex::default(),
        }
    }

    /// The first bad setting, which the default stands in for.
    pub fn settings_fault(&self) -> Option<&Error> {
        self.settings_fault.as_ref()
    }

    pub fn repo(&self) -> Result<&Repo> {
        once(&self.repo, || {
            Repo::locate(&self.settings, || projects::slugs(&self.settings))
        })
    }

    /// Names the repository, for a command that takes it as an argument. Call it before anything else.
    pub fn use_repo(&self, repo: Repo) -> Result<&Repo> {
        once(&self.repo, || Ok(repo))
    }

    /// The state root, or `None` where nothing is writable.
    pub fn root(&self) -> Result<Option<&Root>> {
        once(&self.root, || {
            Root::choose(&self.settings, self.repo().ok())
        })
        .map(Option::as_ref)
    }

    /// `<repo>/.aoci/driver`, checked and created.
    pub fn workspace(&self) -> Result<Utf8PathBuf> {
        workspace::open(&self.settings, self.repo()?)
    }

    pub fn git(&self) -> Result<Git> {
        Git::new(&self.settings, &self.repo()?.root)
    }

    /// Git, unless the repository is a plain folder.
    pub fn git_if_any(&self) -> Result<Option<Git>> {
        git::folder_of(&self.repo()?.root)
            .map(|_| self.git())
            .transpose()
    }

    /// The checked program. It is run only when its check is not cached.
    pub fn binary(&self) -> Result<&Binary> {
        once(&self.binary, || {
            let path = binary::find(&self.settings)?.ok_or_else(binary::missing)?;
            let checked = binary::check(&self.settings, &path)?;
            if checked.version().is_none() {
                self.note(format!(
                    "{path} reports no version number, so the minimum {} is unchecked",
                    self.settings.min_version
                ));
            }
            Ok(checked)
        })
    }

    /// aoci's version, for a command that will not run it. Unlike [`Self::binary`] this hashes no pinned program.
    pub fn aoci_version(&self) -> Option<Version> {
        let cached = binary::cached(&self.settings, &binary::find(&self.settings).ok()??);
        cached.as_ref().or_else(|| self.binary().ok())?.version()
    }

    pub fn aoci(&self) -> Result<&Aoci> {
        once(&self.aoci, || {
            let root = self.repo()?.root.clone();
            let Settings {
                timeout, read_only, ..
            } = self.settings;
            let mut env = self.settings.child_env.clone();
            // aoci takes a lock in the temp folder for every write, and fails obscurely without one.
            if !read_only
                && tempfile::tempfile().is_err()
                && let Some(temp) = self
                    .workspace()
                    .ok()
                    .map(|dir| dir.join("aoci-temp"))
                    .filter(|dir| files::writable(dir))
            {
                ["TMPDIR", "TMP", "TEMP"]
                    .iter()
                    .for_each(|name| env.set(name, &temp));
            }
            Ok(Aoci {
                binary: self.binary()?.clone(),
                root,
                env,
                timeout,
                read_only,
            })
        })
    }

    /// Fails under `readOnly`, without looking for aoci.
    pub fn require_writable(&self, action: &str) -> Result<()> {
        if self.settings.read_only {
            Err(aoci::read_only(action))
        } else {
            Ok(())
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// What is left of the time budget; `None` when it is lifted.
    pub fn time_left(&self) -> Option<Duration> {
        self.settings
            .time_budget
            .map(|budget| budget.saturating_sub(self.elapsed()))
    }

    pub fn has_time_for(&self, work: Duration) -> bool {
        self.time_left().is_none_or(|left| work <= left)
    }

    /// Adds a `note:` line to whatever this invocation ends with.
    pub fn note(&self, note: impl Into<String>) {
        let note = note.into();
        if let Some(mut notes) = self
            .notes
            .lock()
            .ok()
            .filter(|notes| !notes.contains(&note))
        {
            notes.push(note);
        }
    }

    pub fn take_notes(&self) -> Vec<String> {
        self.notes
            .lock()
            .map(|mut notes| std::mem::take(&mut *notes))
            .unwrap_or_default()
    }

    /// `next` as a line that runs in the caller's shell, from the caller's folder, with the caller's flags.
    pub fn spell(&self, next: &Next) -> String {
        let repo = self.repo().ok();
        let elsewhere = repo
            .filter(|repo| Repo::nearest().as_ref() != Some(repo))
            .map(|repo| files::portable(&repo.root));
        let mut words = next.words.clone();
        let lead = match next.program {
            Program::Driver => {
                let about_repo = !words
                    .first()
                    .is_some_and(|command| ANYWHERE.contains(&command.as_str()));
                let repo_flag = elsewhere
                    .filter(|_| about_repo)
                    .map(|root| ("--repo", Some(root)));
                let carried = repo_flag.into_iter().chain(self.flags.carried());
                let carried = carried.filter(|(flag, _)| {
                    !next
                        .words
                        .iter()
                        .any(|word| word.split('=').next() == Some(flag))
                });
                let end = words
                    .iter()
                    .position(|word| word == "--")
                    .unwrap_or(words.len());
                words.splice(
                    end..end,
                    carried.flat_map(|(flag, value)| [flag.to_owned()].into_iter().chain(value)),
                );
                vec![self.driver_word().to_owned()]
            }
            Program::Aoci => {
                let program = binary::find(&self.settings)
                    .ok()
                    .flatten()
                    .map_or("aoci".into(), |path| self.word_for("aoci", &path));
                [program]
                    .into_iter()
                    .chain(self.aim("--repo", repo))
                    .collect()
            }
            Program::Git => ["git".to_owned()]
                .into_iter()
                .chain(self.aim("-C", repo))
                .collect(),
            Program::Other => Vec::new(),
        };
        self.settings.shell.join(&[lead, words].concat())
    }

    /// How the caller's shell finds this program.
    pub fn driver_word(&self) -> &str {
        let path = || Utf8PathBuf::try_from(std::env::current_exe().ok()?).ok();
        self.driver
            .get_or_init(|| path().map_or(NAME.into(), |path| self.word_for(NAME, &path)))
    }

    /// The bare name if PATH leads to this very file, else the path.
    fn word_for(&self, name: &str, path: &Utf8Path) -> String {
        let on_path = self
            .settings
            .env
            .which(name)
            .and_then(|found| files::real_path(found).ok());
        if on_path.is_some() && on_path == files::real_path(path).ok() {
            name.to_owned()
        } else {
            files::portable(path)
        }
    }

    /// The flag that points another program at the repository, unless the caller stands in its root.
    fn aim(&self, flag: &str, repo: Option<&Repo>) -> Vec<String> {
        let away = repo.filter(|repo| files::real_path(".").ok().as_ref() != Some(&repo.root));
        away.map(|repo| vec![flag.to_owned(), files::portable(&repo.root)])
            .unwrap_or_default()
    }
}
