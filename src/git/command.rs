//! Runs Git in a repository.

use std::sync::OnceLock;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::process::{self, Output};
use crate::base::{Environment, Error, Result, Settings, Status, files};

/// Settings that would change what a command prints or does, each with the value that the driver relies on.
const PINNED_SETTINGS: [&str; 14] = [
    // Otherwise Git would run any program that the repository names as its file-system monitor.
    "core.fsmonitor=false",
    "core.quotePath=false",
    "color.diff=false",
    // Otherwise a file whose timestamp has changed would count as changed.
    "diff.autoRefreshIndex=true",
    "diff.orderFile=/dev/null",
    "diff.relative=false",
    "diff.renameLimit=1000",
    "diff.renames=true",
    "i18n.logOutputEncoding=UTF-8",
    "log.decorate=false",
    "log.diffMerges=separate",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
];

#[derive(Clone, Debug)]
pub struct Git {
    pub(super) root: Utf8PathBuf,
    env: Environment,
    timeout: Duration,
    /// The cached result of [`Self::require_working`]: why Git does not work here, if it does not.
    fault: OnceLock<Option<Error>>,
}

impl Git {
    /// The program is looked for only when a command is run.
    pub fn new(settings: &Settings, root: &Utf8Path) -> Self {
        let mut env = settings.child_env.clone();
        env.set("GIT_OPTIONAL_LOCKS", "0");
        env.set("GIT_TERMINAL_PROMPT", "0");
        Self {
            root: root.to_owned(),
            env,
            timeout: settings.timeout.max(Duration::from_secs(60)),
            fault: OnceLock::new(),
        }
    }

    /// Git with the same settings, for the nested repository in `folder`.
    pub fn below(&self, folder: &str) -> Self {
        Self {
            root: self.root.join(folder),
            fault: OnceLock::new(),
            ..self.clone()
        }
    }

    /// A Git that fetches nothing. In a partial clone, a missing object would start the transport that the
    /// repository's configuration names.
    pub fn offline(&self) -> Self {
        let mut git = self.clone();
        git.env.set("GIT_NO_LAZY_FETCH", "1");
        // Older versions ignore that variable. This one forbids every transport, and overrides any `protocol.*.allow`.
        git.env.set("GIT_ALLOW_PROTOCOL", "");
        git
    }

    /// An offline Git whose program never comes from the work tree. `npx` and virtual environments put folders of the
    /// work tree on PATH.
    pub fn guarded(&self) -> Self {
        let mut git = self.offline();
        git.env.drop_from_path(self.top().unwrap_or(&self.root));
        git
    }

    /// Git with the staging area that `env` names for a Git hook. Under `git commit -a` that is a temporary file.
    pub fn in_hook(&self, env: &Environment) -> Self {
        let mut git = self.clone();
        let given = env
            .get("GIT_INDEX_FILE")
            .and_then(|file| files::real_path(file).ok());
        let folder = self.folder().and_then(|folder| files::real_folder(&folder));
        // A file outside our Git folder belongs to another repository.
        if let Some(file) = given.filter(|file| file.parent() == folder.as_deref()) {
            git.env.set("GIT_INDEX_FILE", file);
        }
        git
    }

    /// Git with the staging area in `file`.
    pub(super) fn with_staging_area(&self, file: &Utf8Path) -> Self {
        let mut git = self.clone();
        git.env.set("GIT_INDEX_FILE", file);
        git
    }

    /// Git for the same repository with its work tree in `top`, run in the folder `root` of that.
    pub(super) fn with_work_tree(&self, top: &Utf8Path, root: &Utf8Path) -> Self {
        let mut git = self.clone();
        git.env.set("GIT_DIR", self.folder().unwrap_or_default());
        git.env.set("GIT_WORK_TREE", top);
        git.root = root.to_owned();
        git
    }

    /// The top folder of Git's work tree. It is above the root if the index is in a subfolder.
    fn top(&self) -> Option<&Utf8Path> {
        self.root
            .ancestors()
            .find(|folder| folder.join(".git").exists())
    }

    /// Git's folder for the work tree that holds the repository, found without running Git.
    pub fn folder(&self) -> Option<Utf8PathBuf> {
        let top = self.top()?;
        // In a linked work tree or a submodule, `.git` is a file that names the real folder.
        match std::fs::read_to_string(top.join(".git")) {
            Ok(link) => Some(top.join(link.strip_prefix("gitdir:")?.trim())),
            Err(_) => Some(top.join(".git")),
        }
    }

    /// Runs Git and returns its output, whatever its exit code. For `diff`, pass `--no-ext-diff --no-textconv`.
    pub(super) fn attempt(&self, args: &[&str], input: &[u8]) -> Result<Output> {
        let output = self.run(args, input)?;
        // Exit 128 can mean an unknown name, which the caller handles, or a repository that Git refuses.
        if output.code == Some(128) {
            self.require_working()?;
        }
        Ok(output)
    }

    /// Fails, in Git's own words, in a repository that Git distrusts or cannot read.
    pub fn require_working(&self) -> Result<()> {
        match self.fault.get_or_init(|| self.probe().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    fn probe(&self) -> Result<()> {
        let output = self.run(&["rev-parse", "--git-dir"], &[])?;
        if output.code == Some(0) {
            return Ok(());
        }
        let message = format!("Git refuses to work in {}", self.root);
        Err(Error::unusable(Status::GitFailed, message)
            .detail(output.stderr_tail)
            .needs_person("make `git status` work there.", None))
    }

    fn run(&self, args: &[&str], input: &[u8]) -> Result<Output> {
        let Some(program) = self.env.which("git") else {
            let error = Error::unusable(Status::GitMissing, "git is not on PATH");
            return Err(error.detail("Install Git; aoci needs it too."));
        };
        let mut command = process::command(&program, &self.env);
        command.args(["-C", self.root.as_str()]);
        for setting in PINNED_SETTINGS {
            command.args(["-c", setting]);
        }
        command.args(args);
        process::run(command, input, self.timeout).map_err(|cause| {
            Error::unusable(Status::GitFailed, format!("cannot run {program}: {cause}"))
        })
    }

    /// The stdout of a Git command that must succeed.
    pub fn output(&self, args: &[&str]) -> Result<Vec<u8>> {
        self.output_for(args, "")
    }

    /// Like [`Self::output`], with `input` on standard input.
    pub(super) fn output_for(&self, args: &[&str], input: &str) -> Result<Vec<u8>> {
        let output = self.attempt(args, input.as_bytes())?;
        if output.code == Some(0) {
            return Ok(output.stdout);
        }
        let message = format!("git {} failed in {}", args.join(" "), self.root);
        Err(Error::unusable(Status::GitFailed, message).detail(output.stderr_tail))
    }
}
