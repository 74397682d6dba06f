//! One test's own repository, home folders and environment.

use std::collections::BTreeMap;
use std::env;
use std::fs;
use std::sync::Mutex;

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use super::{Cmd, Run, Server, driver, real_aoci, standin};

const GIT_CONFIG: &str = "\
[user]
name = Test
email = test@example.invalid
[init]
defaultBranch = main
[gc]
auto = 0
[maintenance]
auto = false
";

pub struct World {
    pub server: Server,
    pub root: Utf8PathBuf,
    pub repo: Utf8PathBuf,
    pub home: Utf8PathBuf,
    pub dsh_home: Utf8PathBuf,
    pub tmp: Utf8PathBuf,
    pub aoci: Utf8PathBuf,
    pub driver: Utf8PathBuf,
    variables: Mutex<BTreeMap<String, String>>,
    _folder: TempDir,
}

impl World {
    pub fn new(server: Server) -> Self {
        let folder = tempfile::Builder::new().prefix("world").tempdir().unwrap();
        let root = Utf8PathBuf::try_from(dunce::canonicalize(folder.path()).unwrap()).unwrap();
        let [repo, home, dsh_home, tmp] = ["repo", "home", "dsh", "tmp"].map(|name| {
            fs::create_dir(root.join(name)).unwrap();
            root.join(name)
        });
        let aoci = match server {
            Server::Real => real_aoci().expect("AOCI_DRIVER_TEST_AOCI names no aoci"),
            _ => standin().into(),
        };
        let world = Self {
            server,
            root,
            repo,
            home,
            dsh_home,
            tmp,
            aoci,
            driver: driver().into(),
            variables: Mutex::default(),
            _folder: folder,
        };
        world.isolate();
        world.prepare("git init", || {
            world.git(["init", "--quiet", "--template="]);
        });
        world
    }

    fn isolate(&self) {
        let git_config = self.home.join(".gitconfig");
        self.write(&git_config, GIT_CONFIG);
        for (name, value) in [
            ("PATH", path_without_aoci().as_str()),
            ("HOME", self.home.as_str()),
            ("USERPROFILE", self.home.as_str()),
            ("DSH_HOME", self.dsh_home.as_str()),
            ("TMPDIR", self.tmp.as_str()),
            ("TEMP", self.tmp.as_str()),
            ("TMP", self.tmp.as_str()),
            ("GIT_CONFIG_GLOBAL", git_config.as_str()),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("AOCI_BIN", self.aoci.as_str()),
        ] {
            self.set_env(name, value);
        }
        // Windows cannot start or find a program without these.
        for name in ["SystemRoot", "PATHEXT", "ComSpec"] {
            if let Ok(value) = env::var(name) {
                self.set_env(name, value);
            }
        }
        if self.server == Server::Real {
            self.set_env("AOCI_DRIVER_MIN_VERSION", "0.1.0-rc5");
            // On a busy machine its calls would use up the usual budget, and a command would pause.
            self.set_env("AOCI_DRIVER_TIME_BUDGET", "900");
        } else {
            self.set_env("AOCI_STANDIN_GENERATION", self.server.to_string());
            self.set_env("AOCI_STANDIN_LOG", self.call_log());
        }
    }

    pub fn set_env(&self, name: &str, value: impl AsRef<str>) {
        self.variables
            .lock()
            .unwrap()
            .insert(name.into(), value.as_ref().into());
    }

    pub(super) fn variables(&self) -> BTreeMap<String, String> {
        self.variables.lock().unwrap().clone()
    }

    pub fn unset_env(&self, name: &str) {
        self.variables.lock().unwrap().remove(name);
    }

    /// `path` within the repository, unless it is absolute.
    pub fn path(&self, path: impl AsRef<Utf8Path>) -> Utf8PathBuf {
        self.repo.join(path)
    }

    pub fn write(&self, path: impl AsRef<Utf8Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(&path, bytes))
            .unwrap_or_else(|error| panic!("{path}: {error}"));
    }

    pub fn append(&self, path: impl AsRef<Utf8Path>, text: impl AsRef<str>) {
        self.write(
            &path,
            [fs::read(self.path(&path)).unwrap(), text.as_ref().into()].concat(),
        );
    }

    pub fn read(&self, path: impl AsRef<Utf8Path>) -> String {
        let path = self.path(path);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Removes a file or a whole folder.
    pub fn remove(&self, path: impl AsRef<Utf8Path>) {
        let path = self.path(path);
        let removed = if path.is_dir() {
            fs::remove_dir_all(&path)
        } else {
            fs::remove_file(&path)
        };
        removed.unwrap_or_else(|error| panic!("{path}: {error}"));
    }

    pub fn exists(&self, path: impl AsRef<Utf8Path>) -> bool {
        self.path(path).exists()
    }

    /// Writes a file outside the repository, where it causes no drift.
    pub fn scratch(&self, name: &str, bytes: impl AsRef<[u8]>) -> Utf8PathBuf {
        let path = self.root.join("scratch").join(name);
        self.write(&path, bytes);
        path
    }

    pub fn git(&self, args: impl IntoIterator<Item: AsRef<str>>) -> String {
        self.program("git", args).run().exits(0).stdout.clone()
    }

    /// Commits everything and returns the new HEAD.
    pub fn commit(&self, message: &str) -> String {
        self.git(["add", "--all"]);
        self.git(["commit", "--quiet", "--allow-empty", "--message", message]);
        self.git(["rev-parse", "HEAD"]).trim().into()
    }

    /// Any program, in the repository, with this world's environment.
    pub fn program(
        &self,
        program: impl AsRef<str>,
        args: impl IntoIterator<Item: AsRef<str>>,
    ) -> Cmd<'_> {
        let args = args.into_iter().map(|arg| arg.as_ref().into()).collect();
        Cmd::new(self, program.as_ref(), args, self.variables())
    }

    /// The driver, to be given input or variables before it runs.
    pub fn cmd(&self, args: impl IntoIterator<Item: AsRef<str>>) -> Cmd<'_> {
        self.program(&self.driver, args)
    }

    pub fn run(&self, args: impl IntoIterator<Item: AsRef<str>>) -> Run {
        self.cmd(args).run()
    }

    /// aoci itself, with no fault and no log, so that setting a scene is not part of the scene.
    pub fn aoci_cmd(&self, args: impl IntoIterator<Item: AsRef<str>>) -> Cmd<'_> {
        let args = args.into_iter().map(|arg| arg.as_ref().to_owned());
        let command = self.program(
            &self.aoci,
            ["--repo".into(), self.repo.to_string()]
                .into_iter()
                .chain(args),
        );
        let names: Vec<String> = self.variables.lock().unwrap().keys().cloned().collect();
        let faults = names
            .iter()
            .filter(|name| name.starts_with("AOCI_STANDIN_") && !name.ends_with("_GENERATION"));
        faults.fold(command, |command, name| command.env_remove(name))
    }

    pub fn aoci_cli(&self, args: impl IntoIterator<Item: AsRef<str>>) -> Run {
        self.aoci_cmd(args).run()
    }
}

/// Without the folders that hold an aoci, so that unsetting `AOCI_BIN` means none is installed.
fn path_without_aoci() -> String {
    let holds = |folder: &std::path::Path, name| {
        folder
            .join(format!("{name}{}", env::consts::EXE_SUFFIX))
            .exists()
    };
    let path = env::var_os("PATH").unwrap_or_default();
    let kept =
        env::split_paths(&path).filter(|folder| !holds(folder, "aoci") || holds(folder, "git"));
    env::join_paths(kept).unwrap().into_string().unwrap()
}
