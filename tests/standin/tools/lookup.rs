//! `aoci_header`, `aoci_search` and `aoci_get_entries`.

use camino::Utf8Path;
use serde_json::Value;

use super::{list, text};
use crate::failure::{Failure, Outcome};
use crate::repo::volume::split_line;
use crate::repo::{Assets, Repo, domain_of};

const STATUS: &str =
    "cognition: refresh_status=refresh_ready_for_overview generation=0; next: load the overview\n";

pub fn header(root: &Utf8Path) -> Outcome<String> {
    let assets = Assets::read(root)?;
    let (root, meta) = (assets.sha256("root"), assets.sha256("meta"));
    Ok(format!(
        "AOCI Root identity: {root}\nAOCI Meta identity: {meta}\n\n{}",
        assets.text("meta")
    ))
}

pub fn search(repo: &Repo, arguments: &Value) -> Outcome<String> {
    let (keyword, filter) = (
        text(&arguments["keyword"]).to_lowercase(),
        text(&arguments["tag_filter"]),
    );
    if keyword.is_empty() && filter.is_empty() {
        return Err(Failure::bad_args("Give keyword or tag_filter"));
    }
    let scope = arguments["scope"].as_str().unwrap_or("all");
    let domains = ["code", "database"]
        .into_iter()
        .filter(|domain| scope == "all" || scope == *domain);
    let found: Vec<String> = domains
        .flat_map(|domain| &repo.volume(domain).entries)
        .filter(|entry| entry.line.to_lowercase().contains(&keyword) && passes(&entry.line, filter))
        .map(|entry| result_line(&entry.object, &entry.line))
        .collect();
    let body = if found.is_empty() {
        "Nothing matches.\n".into()
    } else {
        found.concat()
    };
    Ok(format!("Search results ({}):\n{body}{STATUS}", found.len()))
}

/// Understands `A=X`, `B=X`, `C=7`, `C>=7`, `C<=7` and `E=X`.
fn passes(line: &str, filter: &str) -> bool {
    let tag = split_line(line).map_or(&[][..], |(_, tag, _)| tag.as_bytes());
    let ([a, b, c, .., e], [axis, relation @ .., wanted]) = (tag, filter.as_bytes()) else {
        return filter.is_empty();
    };
    let actual = match axis {
        b'A' => a,
        b'B' => b,
        b'C' => c,
        _ => e,
    };
    match relation {
        b">=" => actual >= wanted,
        b"<=" => actual <= wanted,
        _ => actual == wanted,
    }
}

pub fn entries(repo: &Repo, arguments: &Value) -> Outcome<String> {
    let mut objects: Vec<String> = list(&arguments["paths"])
        .iter()
        .map(|path| format!("code:{}", text(path)))
        .collect();
    objects.extend(
        list(&arguments["object_refs"])
            .iter()
            .map(|object| text(object).to_owned()),
    );
    if let Some(folder) = arguments["dir"].as_str() {
        let prefix = format!("code:{}/", folder.trim_end_matches('/'));
        let all = repo.code.entries.iter().map(|entry| entry.object.clone());
        objects.extend(all.filter(|object| object.starts_with(&prefix)));
    } else if objects.is_empty() {
        return Err(Failure::bad_args("Give paths, object_refs or dir"));
    }
    let (mut found, mut absent) = (Vec::new(), String::new());
    for object in objects {
        match repo.entry(&object) {
            Some(line) => found.push(result_line(&object, line)),
            None => {
                absent += &format!(
                    "Not indexed: volume_id={} object_ref={object}\n",
                    domain_of(&object)
                )
            }
        }
    }
    Ok(format!(
        "AOCI Entries ({}):\n{}{absent}{STATUS}",
        found.len(),
        found.concat()
    ))
}

fn result_line(object: &str, line: &str) -> String {
    format!(
        "[volume_id={} object_ref={object}] {line}\n",
        domain_of(object)
    )
}
