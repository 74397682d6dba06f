//! Which files aoci indexes, observes or leaves out, worked out without running it.
//!
//! The names and patterns are aoci's built-in ones. This serves estimates; aoci's own report decides.

use super::config::{Config, Curation, PROFILE_RANK, Rule};
pub use super::glob::{glob, literal_glob};
use super::tree::Tree;
use crate::base::{Error, Version};

/// The most that aoci reads of a file that it is to describe.
pub const SOURCE_LIMIT_BYTES: u64 = 1 << 20;
const BINARY_SNIFF_BYTES: usize = 8000;

const CLOSED_FOLDERS: &str = ".git .aoci .runtime .pm2 pm2 pids mysql-data postgres-data postgresql-data pgdata \
    pg_wal pg_xact redis-data node_modules __pycache__ .cache .next .nuxt .output third-party-dist third_party_dist";
/// From rc19 these are the configuration's to exclude.
const CLOSED_BEFORE_RC19: &str =
    "vendor dist build coverage cache tmp temp target uploads backup backups artifacts";
const CLOSED_BEFORE_0_2: &str = "logs run";
const DATA_FOLDERS: [&str; 4] = [
    "/mysql/data/",
    "/postgres/data/",
    "/postgresql/data/",
    "/redis/data/",
];
const RUNTIME_FILES: &str = "*.log *.pid *.sock *.socket *.rdb *.aof ibdata1 *.ibd *.frm *.sqlite *.sqlite3 *.db .gitkeep \
    .ds_store thumbs.db desktop.ini *.tmp *.swp *~ *.pyc *.class *.o *.dll *.dylib *.so *.exe";
const SECRET_FILES: &str = ".env .env.* .netrc .npmrc .pypirc credentials credentials.json credential.json secrets.* \
    *.pem *.key *.p12 *.pfx *.jks *.keystore id_rsa id_ed25519";
const SECRET_WORDS: &str =
    "credential credentials secret secrets password passwords passwd apikey apikeys token tokens";
const DATA_EXTENSIONS: &str = "env yaml yml json toml ini cfg conf config properties txt secret secrets xml csv list lst \
    cred creds auth token tokens";
/// The production profile.
const TESTS: &str = "**/tests/** integration-tests/** **/*_test.go **/*_test.sh **/*_test.py **/*_test.ps1 **/*_test.cmd \
    **/test_*.py **/test-*.sh **/*-test.sh **/*.test.js **/*.test.ts **/*.test.jsx **/*.test.tsx **/*.spec.js \
    **/*.spec.ts **/*blackbox_test*";
const TEST_DATA: &str =
    "**/testdata/** **/fixtures/** **/golden/** **/snapshots/** **/*.golden **/*.snap";

/// What aoci does with a file that is in scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It has no entry, and a change of it needs a review.
    Observe,
    #[default]
    #[serde(other)]
    Index,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub config: Config,
    curation: Curation,
    /// Why the configuration or the curation could not be read. The defaults stand in for it.
    pub faults: Vec<Error>,
    closed_folders: Vec<&'static str>,
    /// Whether an empty, binary or oversized file needs no entry.
    skips_unfit: bool,
    /// Whether a repository inside a plain folder keeps its ignore rules.
    pub asks_child_repositories: bool,
}

impl Scope {
    /// Without a `version`, a supported one is assumed.
    pub fn read(tree: &dyn Tree, version: Option<&Version>) -> Self {
        let mut faults = Vec::new();
        let config = Config::read(tree).map_err(|fault| faults.push(fault));
        let curation = Curation::read(tree).map_err(|fault| faults.push(fault));
        Self {
            curation: curation.unwrap_or_default(),
            faults,
            ..Self::new(config.unwrap_or_default(), version)
        }
    }

    fn new(mut config: Config, version: Option<&Version>) -> Self {
        let from = |release| version.is_none_or(|version| version.is_at_least(release));
        let is_0_2 = from("0.2.0-rc1");
        let dated = if from("0.1.0-rc19") {
            ".codegraph"
        } else {
            CLOSED_BEFORE_RC19
        };
        let rules = &mut config.managed_scope.rules;
        rules.retain(|rule| rule.enabled);
        rules.sort_by_key(|rule| (rule.rank(), rule.order, rule.rule_id.clone()));
        Self {
            config,
            curation: Curation::default(),
            faults: Vec::new(),
            closed_folders: [
                CLOSED_FOLDERS,
                dated,
                if is_0_2 { "" } else { CLOSED_BEFORE_0_2 },
            ]
            .into_iter()
            .flat_map(words)
            .collect(),
            asks_child_repositories: is_0_2,
            skips_unfit: from("0.1.0-rc15"),
        }
    }

    /// Whether aoci asks for an entry for an indexed file that has none.
    pub fn wants_entry(&self, tree: &dyn Tree, path: &str) -> bool {
        for decided in self
            .curation
            .decisions
            .iter()
            .filter(|decided| decided.path == path)
        {
            if tree
                .digest(path)
                .is_some_and(|digest| digest.to_string() == decided.source_sha256)
            {
                return decided.decision != "exclude";
            }
        }
        !self.skips_unfit || unfit(tree, path).is_none()
    }

    /// Whether no rule can bring in anything below `folder`. `ignored` says that Git ignores all of it.
    pub fn closes(&self, folder: &str, ignored: bool) -> bool {
        let Config {
            exclude_dirs,
            exclude_root_dirs,
            ..
        } = &self.config;
        let listed = |list: &[String], name: &str| list.iter().any(|listed| listed.trim() == name);
        folder.split('/').enumerate().any(|(depth, name)| {
            self.closed_folders
                .iter()
                .any(|closed| closed.eq_ignore_ascii_case(name))
                || listed(exclude_dirs, name)
                || ((depth == 0 || ignored) && listed(exclude_root_dirs, name))
        })
    }

    /// Whether `path` is out before any rule is asked. aoci passes over an entry for such a file too.
    pub fn bars(&self, path: &str, ignored: bool) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (lower_path, lower_name) = (path.to_lowercase(), name.to_lowercase());
        self.closes(folder, ignored)
            || self.closed_folders.contains(&lower_name.as_str())
            || DATA_FOLDERS.iter().any(|data| lower_path.contains(data))
            || any_glob(RUNTIME_FILES, &lower_name)
            || self.is_secret(&lower_name)
            || self
                .config
                .exclude_files
                .iter()
                .any(|pattern| pattern.trim() == path || glob(pattern.trim(), name))
    }

    /// `None` for a file that is left out.
    pub fn role(&self, path: &str, ignored: bool) -> Option<Role> {
        if self.bars(path, ignored) {
            return None;
        }
        let (policy, curated) = (&self.config.managed_scope, &self.config.curation_exclude);
        let by_profile = match policy.profile.as_str() {
            "full" => Some(Some(Role::Index)),
            "production" if any_glob(TEST_DATA, path) => Some(None),
            "production" if any_glob(TESTS, path) => Some(Some(Role::Observe)),
            _ => None,
        };
        let is_curated = curated.iter().any(|curated| curated == path);
        // The last matching rule wins, unless the curation or the profile outranks it. Any outranks Git's ignoring the file.
        let rule = policy.rules.iter().rfind(|rule| applies(rule, path));
        let rule = rule.filter(|rule| {
            rule.source == "user"
                || (!is_curated && (by_profile.is_none() || rule.rank() >= PROFILE_RANK))
        });
        match (rule.map(|rule| rule.action.as_str()), by_profile) {
            (Some("index"), _) => Some(Role::Index),
            (Some("observe"), _) => Some(Role::Observe),
            (None, Some(role)) if !is_curated => role,
            (None, None) if !is_curated && !ignored && policy.profile != "custom" => {
                Some(Role::Index)
            }
            _ => None,
        }
    }

    /// True if one of the team's own rules matches `path`, whatever its action.
    pub fn has_user_rule_for(&self, path: &str) -> bool {
        let mut rules = self.config.managed_scope.rules.iter();
        rules.any(|rule| rule.source == "user" && applies(rule, path))
    }

    pub fn reviews_tests(&self) -> bool {
        self.config.managed_scope.observe_change_policy != "informational"
    }

    fn is_secret(&self, name: &str) -> bool {
        let template = any_glob("*.example *.sample *.template", name);
        if !self.config.is_from_0_2() {
            return any_glob(SECRET_FILES, name) && !(template && name.starts_with(".env."));
        }
        let is_data = name
            .rsplit_once('.')
            .is_none_or(|(_, end)| words(DATA_EXTENSIONS).any(|data| data == end));
        let parts: Vec<_> = name.split(['.', '-', '_']).collect();
        let says_so = words(SECRET_WORDS).any(|word| parts.contains(&word))
            || parts.windows(2).any(|two| two == ["api", "key"]);
        let secret =
            any_glob(SECRET_FILES, name) || any_glob("*.env *.env.*", name) || (is_data && says_so);
        secret && !template && !name.ends_with(".dist")
    }
}

/// Why aoci would not have a file described, if it is empty, too large or binary.
pub fn unfit(tree: &dyn Tree, path: &str) -> Option<&'static str> {
    match tree.size(path)? {
        0 => Some("empty"),
        size if size > SOURCE_LIMIT_BYTES => Some("larger than 1 MiB"),
        _ => {
            let mut head = tree.read(path).ok()??.into_iter().take(BINARY_SNIFF_BYTES);
            head.any(|byte| byte == 0).then_some("binary")
        }
    }
}

fn words(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split_ascii_whitespace()
}

fn any_glob(patterns: &'static str, path: &str) -> bool {
    words(patterns).any(|pattern| glob(pattern, path))
}

fn applies(rule: &Rule, path: &str) -> bool {
    let pattern = rule.pattern.trim_end_matches('/');
    let matched = match rule.pattern_kind.as_str() {
        "file" => path == pattern,
        "directory" => path
            .strip_prefix(pattern)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/')),
        _ => glob(pattern, path),
    };
    matched
        && !rule
            .exceptions
            .iter()
            .any(|exception| glob(exception, path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newer_repositories_keep_more_secrets_out() {
        let barred = |rules: &str| {
            let mut config = Config::default();
            config.sensitive_name_rules = rules.into();
            let scope = Scope::new(config, None);
            [
                ".env",
                ".env.example",
                "prod.env",
                "api-key.json",
                "token.py",
                "secrets.yaml.dist",
            ]
            .map(|name| scope.bars(name, false))
        };
        assert_eq!(barred(""), [true, false, false, false, false, true]);
        assert_eq!(barred("v2"), [true, false, true, true, false, false]);
    }
}
