//! The language of an index.

use crate::base::Result;
use crate::index::Tree;
use crate::index::layout::MANIFEST;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Locale {
    #[strum(to_string = "en-US")]
    English,
    #[strum(to_string = "zh-CN")]
    Chinese,
}

impl Locale {
    pub fn named(name: &str) -> Self {
        if name.trim().eq_ignore_ascii_case("zh-CN") {
            Self::Chinese
        } else {
            Self::English
        }
    }

    /// The locale that the manifest declares. aoci takes one that declares none for Chinese, as its first indexes were.
    pub fn of_index(tree: &dyn Tree) -> Result<Self> {
        let manifest = tree.text(MANIFEST)?;
        let mut lines = manifest.lines();
        let declared = lines.find_map(|line| line.trim().strip_prefix("#Locale:"));
        Ok(declared.map_or(Self::Chinese, Self::named))
    }
}
