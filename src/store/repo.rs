//! Which repository a command is about, and its names.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::settings::Settings;
use crate::base::{Status, files, text};

pub const MANIFEST: &str = "aoci.txt";
pub const META_VOLUME: &str = "aoci.meta.txt";
pub const CODE_VOLUME: &str = "aoci.code.txt";
pub const DATABASE_VOLUME: &str = "aoci.database.txt";
/// The index's files, in reading order.
pub const VOLUMES: [&str; 4] = [MANIFEST, META_VOLUME, CODE_VOLUME, DATABASE_VOLUME];
pub const BASELINE: &str = ".aoci/baseline.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repo {
    /// The real path. aoci misjudges a root that is reached through a link.
    pub root: Utf8PathBuf,
}

impl Repo {
    /// The repository that `--repo` names, else the nearest. `recorded` lists the slugs and roots in the ledger.
    pub fn locate(
        settings: &Settings,
        recorded: impl FnOnce() -> Vec<(String, Utf8PathBuf)>,
    ) -> Result<Self> {
        let Some(name) = settings.repo.as_deref() else {
            return Self::nearest().ok_or_else(|| Error::usage(Status::NoRepository, "the working directory is not in a repository").detail("No folder above it holds aoci.txt or .git. Change to one, or name it with --repo PATH."));
        };
        let anchored = || Self::at(&settings.default_root.as_ref()?.join(name));
        if let Some(repo) = Self::at(name.into()).or_else(anchored) {
            return Ok(repo);
        }
        let declared = settings.projects.iter().map(|p| {
            (
                p.slug.clone().unwrap_or_else(|| slug(&p.root)),
                p.root.clone(),
            )
        });
        let mut roots: Vec<_> = declared
            .chain(recorded())
            .filter(|(slug, _)| slug == name)
            .filter_map(|(_, root)| Some(Self::at(&root)?.root))
            .collect();
        roots.sort();
        roots.dedup();
        match roots.as_slice() {
            [root] => Ok(Self { root: root.clone() }),
            [] => Err(Error::usage(
                Status::NoRepository,
                format!("{name} is neither a folder nor the slug of a known project"),
            )
            .next(Next::driver(["projects", "list"]))),
            _ => Err(roots.iter().fold(
                Error::usage(
                    Status::NoRepository,
                    format!("several projects have the slug {name}; give a path"),
                ),
                |error, root| error.detail(root),
            )),
        }
    }

    /// Exactly this folder.
    pub fn at(folder: &Utf8Path) -> Option<Self> {
        files::real_path(folder)
            .ok()
            .filter(|root| root.is_dir())
            .map(|root| Self { root })
    }

    /// The nearest folder at or above the working directory that holds an index or is a Git repository.
    pub fn nearest() -> Option<Self> {
        let here = files::real_path(".").ok()?;
        let root = here
            .ancestors()
            .find(|folder| folder.join(MANIFEST).is_file() || folder.join(".git").exists())?;
        Some(Self {
            root: root.to_owned(),
        })
    }

    pub fn path(&self, relative: &str) -> Utf8PathBuf {
        self.root.join(relative)
    }

    pub fn has_index(&self) -> bool {
        self.path(MANIFEST).exists()
    }

    /// Fails, with the way out, unless the repository has an index.
    pub fn require_index(&self) -> Result<&Self> {
        if self.has_index() {
            return Ok(self);
        }
        Err(Error::no(
            Status::NotInitialized,
            format!("{} has no AOCI index: there is no aoci.txt", self.root),
        )
        .next(Next::driver(["init"])))
    }

    pub fn slug(&self) -> String {
        slug(&self.root)
    }

    /// A name that no other repository has: the slug and a digest of the path.
    pub fn key(&self) -> String {
        format!(
            "{}-{}",
            self.slug(),
            text::short(&text::sha256(self.root.as_str()))
        )
    }
}

/// dsh-aoci's name for a repository. Folders with one name share it, and so do all non-Latin names.
pub fn slug(root: &Utf8Path) -> String {
    let name = root
        .as_str()
        .trim_end_matches(['/', '\\'])
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or("")
        .to_lowercase();
    let words: Vec<_> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "repo".into()
    } else {
        words.join("-").chars().take(32).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn slugs_are_the_plugins() {
        let slug = |root: &str| super::slug(root.into());
        assert_eq!(slug(r"C:\Code\My_App (2)\"), "my-app-2");
        assert_eq!(slug("/srv/仓库"), "repo");
        assert_eq!(
            slug(&format!("/{} tail", "a".repeat(31))),
            format!("{}-", "a".repeat(31))
        );
    }
}
