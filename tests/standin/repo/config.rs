//! `.aoci/config.json`: the team's scope, budgets and batch sizes.

use camino::Utf8Path;
use serde_json::{Value, json};

use super::{files, scope};
use crate::digest::identity;
use crate::failure::Outcome;
use crate::{generation, texts};

const PATH: &str = ".aoci/config.json";

/// 0.1 does not know these keys, and so drops them whenever it saves the file.
const KEYS_FROM_0_2: [&str; 2] = ["sensitive_name_rules", "recurse_submodules"];

pub struct Config(pub Value);

impl Config {
    pub fn new(locale: &str, profile: &str) -> Self {
        let bands = |limits: [(u32, u32); 4]| -> Vec<Value> {
            let bands = [(1, 4), (5, 7), (8, 8), (9, 9)].into_iter().zip(limits);
            bands
                .map(|((min_c, max_c), (target, max))| {
                    json!({"min_c": min_c, "max_c": max_c, "target_tokens": target, "max_tokens": max})
                })
                .collect()
        };
        let mut root_folders = vec![
            "artifacts",
            "backup",
            "backups",
            "build",
            "cache",
            "coverage",
            "dist",
            "target",
            "tmp",
            "uploads",
            "vendor",
        ];
        if generation::is_late() {
            root_folders.extend(scope::RUNTIME_FOLDERS);
        }
        let mut config = json!({
            "version": 2,
            "locale": locale,
            "index_path": "aoci.txt",
            "exclude_dirs": [
                "node_modules", ".next", ".output", "__pycache__", ".venv", "venv", ".pytest_cache",
                ".mypy_cache", ".ruff_cache", ".tox", ".nox", "htmlcov",
            ],
            "exclude_root_dirs": root_folders,
            "exclude_files": ["*.backup.*", "*.bak", ".coverage"],
            "exclude_exts": [],
            "curation_exclude": [],
            "line_ending_tolerance": true,
            "overview_delivery": {"chunk_tokens": 7000},
            "managed_scope": {
                "version": "managed-scope-policy/v2",
                "profile": profile,
                "observe_change_policy": "review_required",
                "approval_mode": "inherit",
                "rules": scope::starter_rules(profile),
            },
            "cognition_budget": {
                "version": "cognition-budget-policy/v1",
                "mode": "enforce",
                "whole_index": {"target_tokens": 200_000, "warning_tokens": 300_000, "max_tokens": 400_000},
                "r": bands([(25, 50), (45, 90), (70, 140), (90, 180)]),
                "s": bands([(20, 40), (40, 80), (70, 140), (100, 200)]),
            },
        });
        if generation::is_late() {
            config["sensitive_name_rules"] = "v2".into();
        }
        Self(config)
    }

    pub fn load(root: &Utf8Path) -> Outcome<Self> {
        let Some(mut saved) = files::read_json::<Value>(&root.join(PATH))? else {
            return Self::made_up(root);
        };
        if let (false, Some(keys)) = (generation::is_late(), saved.as_object_mut()) {
            keys.retain(|key, _| !KEYS_FROM_0_2.contains(&key.as_str()));
        }
        Ok(Self(saved))
    }

    /// aoci takes an index without a configuration for one of its earliest, and saves one that says so.
    fn made_up(root: &Utf8Path) -> Outcome<Self> {
        if !root.join("aoci.txt").exists() {
            return Ok(Self::new("en-US", "production"));
        }
        let mut config = Self::new("zh-CN", "production");
        if let Some(keys) = config.0.as_object_mut() {
            keys.retain(|key, _| !["managed_scope", "cognition_budget"].contains(&key.as_str()));
        }
        // A checkout may be read-only.
        let _ = files::write_json(&root.join(PATH), &config.0);
        Ok(config)
    }

    pub fn save(&self, root: &Utf8Path) -> Outcome<()> {
        let ignore = root.join(".aoci/.gitignore");
        if !ignore.exists() {
            files::write(&ignore, texts::GIT_IGNORE)?;
        }
        files::write_json(&root.join(PATH), &self.0)
    }

    /// The value under a dotted key, or null.
    pub fn get(&self, key: &str) -> &Value {
        key.split('.').fold(&self.0, |value, part| &value[part])
    }

    pub fn get_mut(&mut self, key: &str) -> &mut Value {
        key.split('.')
            .fold(&mut self.0, |value, part| &mut value[part])
    }

    pub fn number(&self, key: &str, default: usize) -> usize {
        self.get(key)
            .as_u64()
            .map_or(default, |number| number as usize)
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.get(key).as_array().map_or(&[], Vec::as_slice)
    }

    pub fn push(&mut self, key: &str, item: Value) {
        *self.get_mut(key) = [self.list(key), &[item]].concat().into();
    }

    pub fn strings(&self, key: &str) -> Vec<&str> {
        self.list(key).iter().filter_map(Value::as_str).collect()
    }

    pub fn recurses_submodules(&self) -> bool {
        self.get("recurse_submodules") == true
    }

    pub fn batch_limit(&self) -> usize {
        self.number("code_cognition_batch_entries", 50)
    }

    pub fn max_tokens(&self) -> usize {
        self.number("cognition_budget.whole_index.max_tokens", 400_000)
    }

    pub fn enforces_budget(&self) -> bool {
        self.get("cognition_budget.mode") == "enforce"
    }

    /// The token limit of the field `r` or `s` at one importance.
    pub fn band(&self, field: &str, importance: u64) -> Option<usize> {
        let bands = self.list(&format!("cognition_budget.{field}"));
        let range = |band: &Value| band["min_c"].as_u64()..=band["max_c"].as_u64();
        let band = bands
            .iter()
            .find(|band| range(band).contains(&Some(importance)))?;
        Some(band["max_tokens"].as_u64()? as usize)
    }

    /// What a Baseline records of this configuration. A difference is a pending scope change.
    pub fn policy(&self) -> Value {
        let mut keys = vec!["managed_scope", "exclude_dirs", "exclude_files"];
        // The fixtures of tests/compat hold an identity that was made from those three alone.
        if self.get(KEYS_FROM_0_2[0]).is_string() {
            keys.push("exclude_root_dirs");
            keys.extend(KEYS_FROM_0_2);
        }
        let parts = Vec::from_iter(keys.iter().map(|key| self.get(key).to_string()));
        json!({
            "version": "managed-scope-baseline/v1",
            "policy_identity": identity(&Vec::from_iter(parts.iter().map(String::as_str))),
            "observe_change_policy": self.get("managed_scope.observe_change_policy"),
            "budget_policy": self.get("cognition_budget"),
        })
    }
}
