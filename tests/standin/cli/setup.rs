//! `init`, `scan` and `config`.

use serde_json::{Value, json};

use super::{Args, Report};
use crate::failure::{Failure, Outcome};
use crate::repo::baseline::Baseline;
use crate::repo::config::Config;
use crate::repo::{Repo, files, inventory};
use crate::texts;

pub fn init(args: &Args) -> Outcome<Report> {
    let root = &args.root;
    let (locale, profile) = (
        args.flag("locale").unwrap_or("en-US"),
        args.flag("scope-profile").unwrap_or("production"),
    );
    if !["en-US", "zh-CN"].contains(&locale) || !["production", "full", "custom"].contains(&profile)
    {
        return Err(Failure::new(
            "config",
            format!("no such locale or scope profile: {locale}, {profile}"),
        ));
    }
    if !root.join(".aoci/config.json").exists() {
        Config::new(locale, profile).save(root)?;
    }
    for (path, text) in [
        (
            "aoci.txt",
            texts::root(root.file_name().unwrap_or("-"), locale).as_str(),
        ),
        ("aoci.meta.txt", &texts::meta(locale)),
        ("aoci.code.txt", texts::CODE_VOLUME),
        ("AGENTS.md", texts::AGENTS),
        (".gitattributes", texts::GIT_ATTRIBUTES),
    ] {
        if !root.join(path).exists() {
            files::write(&root.join(path), text)?;
        }
    }
    Ok(Report::text(format!(
        "Initialised {root}. Run aoci scan next."
    )))
}

pub fn scan(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    if repo.baseline()?.is_some() && args.flag("force").is_none() {
        return Err(Failure::new(
            "config",
            "there is a Baseline already; --force replaces it",
        ));
    }
    let mut baseline = Baseline::default();
    baseline.managed_scope = repo.config.policy();
    let sources = inventory::take(&repo.root, &repo.config)?;
    baseline.files = sources
        .into_iter()
        .map(|(path, source)| (path, source.fingerprint))
        .collect();
    baseline.save(&repo.root)?;
    let count = baseline.files.len();
    let report =
        json!({"version": "safe-inventory/v2", "dry_run": false, "fingerprint_count": count});
    Ok(Report::new(
        format!("The Baseline holds {count} files."),
        report,
    ))
}

pub fn get(args: &Args, key: &str) -> Outcome<Report> {
    let config = Config::load(&args.root)?;
    match config.get(key) {
        Value::Null => Err(Failure::new("config", format!("{key} is not set"))),
        value => Ok(Report::new(
            value.as_str().map_or(value.to_string(), String::from),
            value.clone(),
        )),
    }
}

pub fn set(args: &Args, key: &str, value: &str) -> Outcome<Report> {
    let mut config = Config::load(&args.root)?;
    let value: Value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
    if key == "overview_delivery.chunk_tokens"
        && !(Some(4000)..=Some(24_000)).contains(&value.as_u64())
    {
        return Err(Failure::new(
            "config",
            format!("{key} is a number from 4000 to 24000"),
        ));
    }
    *config.get_mut(key) = value.clone();
    config.save(&args.root)?;
    Ok(Report::new(
        format!("saved {key}"),
        json!({"ok": true, "key": key, "value": value}),
    ))
}
