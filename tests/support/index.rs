//! Building and inspecting an index without the driver.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Server, World, challenge};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A valid line of about 150 bytes for a short file, under its bare name as in a Volume.
pub fn entry_for(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap();
    format!(
        "{name}[CG5T]: F:Holds the sample logic that {name} adds to this made-up project | R:- | A:run | S:Callers must not rely on the order of results"
    )
}

/// The same line under the file's whole path, as an agent writes it.
pub fn reply_line(path: &str) -> String {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    format!("{folder}{}", entry_for(path))
}

impl World {
    /// Writes `src/m00/f0000.rs` and so on, fifty to a folder.
    pub fn source_files(&self, count: usize) -> Vec<String> {
        let paths = (0..count).map(|number| {
            let path = format!("src/m{:02}/f{number:04}.rs", number / 50);
            self.write(
                &path,
                format!("pub fn run() -> usize {{\n    {number}\n}}\n"),
            );
            path
        });
        paths.collect()
    }

    /// `aoci init` and `aoci scan`: an index with no entries yet.
    pub fn init(&self) {
        self.prepare("init and scan", || {
            self.init_unscanned();
            self.aoci_cli(["scan"]).exits(0);
        });
    }

    /// `aoci init` without the two files it adds, which would need entries of their own.
    pub fn init_unscanned(&self) {
        let added: Vec<&str> = ["AGENTS.md", ".gitattributes"]
            .into_iter()
            .filter(|path| !self.exists(path))
            .collect();
        self.prepare("init", || {
            self.aoci_cli(["init", "--locale", "en-US"]).exits(0);
        });
        added.into_iter().for_each(|path| self.remove(path));
    }

    /// A committed, aligned index of `count` new files and of any written before.
    pub fn aligned_index(&self, count: usize) -> Vec<String> {
        self.aligned_index_with(count, entry_for)
    }

    /// The same, with `entry` for the line of each new file.
    pub fn aligned_index_with(&self, count: usize, entry: impl Fn(&str) -> String) -> Vec<String> {
        let paths = self.source_files(count);
        // The first scan accepts the Volume as it stands, which is far quicker than updates.
        let origin = if self.server == Server::Late {
            "/<repository>".into()
        } else {
            self.repo.as_str().replace('\\', "/")
        };
        let mut volume = format!("\n==={origin}/===\n");
        for files in paths.chunks(50) {
            volume += &format!(
                "\n==={origin}/{}/===\n",
                files[0].rsplit_once('/').unwrap().0
            );
            volume.extend(files.iter().map(|path| entry(path) + "\n"));
        }
        self.prepare(&format!("align {volume}"), || {
            self.init_unscanned();
            if count > 4000 {
                let tokens = (count * 200).to_string();
                self.aoci_cli(["scope", "budget", "set", "--max-tokens", &tokens])
                    .exits(0);
            }
            self.append("aoci.code.txt", &volume);
            self.aoci_cli(["scan"]).exits(0);
            self.align();
        });
        self.commit("Add the index");
        paths
    }

    /// An aligned index of four files and a test, after an edit, a deletion, an edit of the test, and the file `new`.
    pub fn drifted(&self, new: &str) -> Vec<String> {
        self.write("tests/fs.rs", "fn first() {}\n");
        let files = self.aligned_index(4);
        self.append(&files[0], "// edited\n// twice\n");
        self.write(new, "pub fn new() {}\n");
        self.remove(&files[1]);
        self.append("tests/fs.rs", "fn second() {}\n");
        files
    }

    /// Settles every change to code: new and stale files, orphans and test files.
    pub fn align(&self) {
        let report = self.aoci_cli(["check", "--json"]).json();
        if report["governance_aligned"] == true {
            return;
        }
        let drift = |lists: &[&str]| -> BTreeSet<&str> {
            let paths = lists
                .iter()
                .filter_map(|list| report["governance"]["code_drift"][list].as_array());
            paths.flatten().filter_map(Value::as_str).collect()
        };
        let mut pipe = self.pipe();
        for path in drift(&["orphan"]) {
            let reply = pipe.call("aoci_remove_entry", json!({"path": format!("code:{path}")}));
            assert!(!reply.is_error, "{}", reply.text);
        }
        let entries = drift(&["missing", "stale", "unbaselined"])
            .into_iter()
            .map(|path| self.unbound_entry(path, &entry_for(path)));
        for batch in entries.collect::<Vec<_>>().chunks(200) {
            let reply = pipe.call("aoci_update_entry", json!({"entries": batch}));
            assert!(reply.json()["status"] == "applied", "{}", reply.text);
        }
        if !drift(&["observed_new", "observed_changed", "observed_removed"]).is_empty() {
            self.aoci_cli(["scope", "acknowledge", "--reviewed-by", "tests"])
                .exits(0);
        }
        self.aoci_cli(["check", "--json"]).exits(0);
    }

    /// One item of an unbound update, for the file as it is now.
    pub fn unbound_entry(&self, path: &str, line: &str) -> Value {
        json!({"path": path, "source_sha256": sha256(std::fs::read(self.path(path)).unwrap()), "new_entry": line})
    }

    pub fn is_aligned(&self) -> bool {
        self.aoci_cli(["check", "--json"]).json()["governance_aligned"] == true
    }

    pub fn set_config(&self, key: &str, value: &str) {
        self.aoci_cli(["config", "set", key, value]).exits(0);
    }

    /// The Volume's line for a file's path or a table's `database://` name.
    pub fn entry(&self, object: &str) -> Option<String> {
        let volume = self.read(if object.starts_with("database://") {
            "aoci.database.txt"
        } else {
            "aoci.code.txt"
        });
        let origin = Some(self.repo.as_str()).filter(|_| self.server == Server::Real);
        challenge::entries(&volume, origin)
            .into_iter()
            .find(|(name, _)| name == object)
            .map(|(_, line)| line.into())
    }

    /// Gives the stand-in's source `primary` these tables, with their columns, and accepts them.
    pub fn database(&self, tables: &[(&str, &[&str])]) {
        if !self.exists("aoci.database.txt") {
            self.aoci_cli(
                "database source add --source-id primary --engine postgresql --database-name app"
                    .split(' '),
            )
            .exits(0);
        }
        let digest = self.database_snapshot(tables);
        self.aoci_cli([
            "database",
            "baseline",
            "accept",
            "--source",
            "primary",
            "--snapshot-sha",
            &digest,
        ])
        .exits(0);
    }

    /// Changes the tables and takes a snapshot, which is left unaccepted. Returns its digest.
    pub fn database_snapshot(&self, tables: &[(&str, &[&str])]) -> String {
        assert_ne!(
            self.server,
            Server::Real,
            "a real aoci needs a real database"
        );
        let schema = json!(tables.iter().copied().collect::<BTreeMap<_, _>>());
        self.set_env(
            "AOCI_DB_PRIMARY_DSN",
            self.scratch("database.json", schema.to_string()),
        );
        let snapshot = self
            .aoci_cli(["database", "snapshot", "--source", "primary", "--json"])
            .exits(0)
            .json();
        snapshot["source_snapshot_sha256"].as_str().unwrap().into()
    }
}
