//! An AOCI repository on disk: its Volumes, configuration and Baseline, loaded together.

pub mod baseline;
pub mod budget;
pub mod config;
pub mod database;
pub mod entry;
pub mod files;
pub mod governance;
pub mod inventory;
pub mod meta;
pub mod scope;
pub mod volume;

use std::fs::File;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use crate::digest::{identity, sha256};
use crate::failure::{Failure, Outcome};
use crate::generation;
use baseline::Baseline;
use config::Config;
use volume::Volume;

/// The ids of the formal assets, in the order of delivery.
pub const ASSETS: [&str; 4] = ["root", "meta", "code", "database"];

pub fn asset_path(id: &str) -> String {
    if id == "root" {
        "aoci.txt".into()
    } else {
        format!("aoci.{id}.txt")
    }
}

pub struct Asset {
    pub id: &'static str,
    pub text: String,
    pub sha256: String,
}

/// The text of Root, Meta and each Volume that Root declares.
pub struct Assets(pub Vec<Asset>);

impl Assets {
    pub fn read(root: &Utf8Path) -> Outcome<Self> {
        let manifest = files::read(&root.join("aoci.txt"))?.ok_or_else(|| {
            Failure::new(
                "not_initialized",
                format!("No index at {root}: run aoci init"),
            )
        })?;
        if !manifest
            .trim_start_matches('\u{feff}')
            .starts_with("#AOCI-ROOT-MANIFEST: 1")
        {
            return Err(Failure::new(
                "index_invalid",
                "aoci.txt is not a Root manifest",
            ));
        }
        let declared =
            |id: &&str| *id == "root" || manifest.contains(&format!("#Volume: id={id} "));
        let assets = ASSETS.into_iter().filter(declared).map(|id| {
            let path = asset_path(id);
            let text = files::read(&root.join(&path))?
                .ok_or_else(|| Failure::new("index_invalid", format!("{path} is missing")))?;
            Ok(Asset {
                id,
                sha256: sha256(&text),
                text,
            })
        });
        assets.collect::<Outcome<_>>().map(Self)
    }

    pub fn get(&self, id: &str) -> Option<&Asset> {
        self.0.iter().find(|asset| asset.id == id)
    }

    pub fn text(&self, id: &str) -> &str {
        self.get(id).map_or("", |asset| &asset.text)
    }

    pub fn sha256(&self, id: &str) -> &str {
        self.get(id).map_or("", |asset| &asset.sha256)
    }

    pub fn identity(&self) -> String {
        identity(&ASSETS.map(|id| self.sha256(id)))
    }

    pub fn tokens(&self) -> usize {
        self.0.iter().map(|asset| asset.text.len()).sum::<usize>() / 3
    }
}

pub struct Repo {
    pub root: Utf8PathBuf,
    pub assets: Assets,
    pub config: Config,
    pub code: Volume,
    pub database: Volume,
}

impl Repo {
    pub fn open(root: &Utf8Path) -> Outcome<Self> {
        let assets = Assets::read(root)?;
        Ok(Self {
            root: root.into(),
            config: Config::load(root)?,
            code: Volume::parse(assets.text("code"), root),
            database: Volume::parse(assets.text("database"), root),
            assets,
        })
    }

    pub fn volume(&self, domain: &str) -> &Volume {
        if domain == "code" {
            &self.code
        } else {
            &self.database
        }
    }

    /// The line of `code:PATH` or `database://…`.
    pub fn entry(&self, object: &str) -> Option<&str> {
        self.volume(domain_of(object)).line(object)
    }

    pub fn object_count(&self, id: &str) -> usize {
        if matches!(id, "code" | "database") {
            self.volume(id).entries.len()
        } else {
            0
        }
    }

    pub fn baseline(&self) -> Outcome<Option<Baseline>> {
        Baseline::load(&self.root)
    }

    /// Writes a formal asset and records its new bytes in `baseline`.
    pub fn write_asset(&self, id: &str, text: &str, baseline: &mut Baseline) -> Outcome<()> {
        files::write(&self.root.join(asset_path(id)), text)?;
        baseline.stamp(&asset_path(id), "index", text.as_bytes());
        Ok(())
    }

    pub fn pending_transactions(&self) -> Vec<String> {
        let folder = self.root.join(".aoci/transactions").read_dir_utf8();
        let names = folder
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.file_name().to_owned());
        names.filter(|name| name.ends_with(".json")).collect()
    }

    pub fn receipt(&self) -> Value {
        json!({
            "version": 2,
            "layout_mode": "volumes-v1",
            "runtime_repository_root": self.root,
            "mcp_service_version": generation::version(),
            "composite_identity": self.assets.identity(),
            "root_sha256": self.assets.sha256("root"),
            "meta_sha256": self.assets.sha256("meta"),
            "cognition_state": "uncertain",
            "model_full_cognition_reliable": false,
        })
    }
}

pub fn domain_of(object: &str) -> &'static str {
    if object.starts_with("database://") {
        "database"
    } else {
        "code"
    }
}

/// Waits for other writers. The lock ends with the returned file.
pub fn lock(root: &Utf8Path) -> Outcome<File> {
    let path = root.join(".aoci/write.lock");
    File::create(&path)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|error| files::failed(&path, error))
}
