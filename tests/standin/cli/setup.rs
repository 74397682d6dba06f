//! `init`, `scan` and `config`.

use camino::Utf8Path;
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
    let had_config = root.join(".aoci/config.json").exists();
    let had_index = root.join("aoci.txt").exists();
    // aoci refuses this with a configuration too, but the harness initialises some worlds twice.
    if had_index && !had_config && args.flag("locale").is_some() {
        Config::load(root)?;
        return Err(Failure::new(
            "config",
            "this command cannot change an index of Volumes",
        ));
    }
    let manifest = texts::root(root.file_name().unwrap_or("-"), locale);
    let meta = texts::meta(locale);
    let mut new_files = vec![(".gitattributes", texts::GIT_ATTRIBUTES)];
    if had_config {
        new_files.push(("aoci.txt", texts::LEGACY_INDEX));
    } else if !had_index {
        Config::new(locale, profile).save(root)?;
        new_files.push(("aoci.txt", &manifest));
        new_files.push(("aoci.meta.txt", &meta));
        new_files.push(("aoci.code.txt", texts::CODE_VOLUME));
    }
    let mut baseline = Baseline::load(root)?;
    for (path, text) in new_files {
        if !root.join(path).exists() {
            files::write(&root.join(path), text)?;
            if let Some(baseline) = &mut baseline {
                baseline.stamp(path, "index", text.as_bytes());
            }
        }
    }
    if let Some(baseline) = &mut baseline {
        baseline.save(root)?;
    }
    append_agents_section(root)?;
    Ok(Report::text(format!(
        "Initialised {root}. Run aoci scan next."
    )))
}

/// aoci appends UTF-8 with LF, whatever the file has.
fn append_agents_section(root: &Utf8Path) -> Outcome<()> {
    let path = root.join("AGENTS.md");
    let mut bytes = std::fs::read(&path).unwrap_or_default();
    if String::from_utf8_lossy(&bytes).contains("<!-- aoci:begin -->") {
        return Ok(());
    }
    if !bytes.is_empty() {
        let separator = if bytes.ends_with(b"\n") { "\n" } else { "\n\n" };
        bytes.extend(separator.bytes());
    }
    bytes.extend(texts::AGENTS.bytes());
    std::fs::write(&path, bytes).map_err(|error| files::failed(&path, error))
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
    for name in ["aoci.txt", "aoci.meta.txt", "aoci.code.txt"] {
        if !sources.contains_key(name)
            && inventory::ignored(&repo.root)
                .iter()
                .any(|path| path == name)
        {
            return Err(Failure::new(
                "config",
                format!("Git hides {name}, so it cannot enter the Baseline"),
            ));
        }
    }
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
