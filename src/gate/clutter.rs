//! Clutter: files that nobody on the team wrote as source, and whose entries would cost more than they tell.
//!
//! The names and marks are conventions, so a match only stops the first scan to ask. It excludes nothing.

use crate::base::text;
use crate::index::scope::{self, glob, literal_glob};
use crate::index::{ObjectId, Tree};

const AGENT_FOLDERS: &str = ".agent .agents .aider* .amazonq .augment .claude .cline .codebuddy .codex .comate \
    .continue .crush .cursor .dsh .factory .gemini .goose .hermes .iflow .junie .kilocode .kimi .kiro .lingma \
    .opencode .pi .qoder .qwen .roo .serena .specstory .trae .windsurf .workbuddy .zcode";
const VENDORED_FOLDERS: &str = "vendor vendored _vendor third_party third-party thirdparty ThirdParty 3rdparty \
    bower_components jspm_packages site-packages Pods Carthage .yarn miniprogram_npm uni_modules";
const GENERATED_FOLDERS: &str = "generated Generated .generated __generated__";
const LOCK_FILES: &str = "*.lock *.lockb *.lockfile *-lock.json *-lock.yaml *.lock.json *.lock.hcl go.sum \
    go.work.sum npm-shrinkwrap.json Package.resolved pylock.toml";
const MINIFIED_FILES: &str = "*.min.js *.min.mjs *.min.css *-min.js *-min.css";
const GENERATED_FILES: &str = "*.pb.go *.pb.gw.go *.pb.cc *.pb.h *_pb2.py *_pb2.pyi *_pb2_grpc.py *_pb.js *_pb.d.ts \
    *.g.dart *.freezed.dart *.g.cs *.Designer.cs *.designer.cs *.generated.* *_generated.* *.js.map *.css.map";

const COMMENT_STARTS: [&str; 10] = ["//", "/*", "*", "#", "<!--", "<?", "--", ";", "%", "\"\"\""];
/// A generator's notice may follow a licence, and is within this many bytes of the start.
const HEADER_BYTES: usize = 4096;
/// A script or style sheet whose lines are this long on average was not typed.
const MINIFIED_LINE_BYTES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Clutter {
    #[strum(to_string = "lock file")]
    LockFile,
    #[strum(to_string = "generated")]
    Generated,
    #[strum(to_string = "minified")]
    Minified,
    #[strum(to_string = "vendored")]
    Vendored,
    #[strum(to_string = "an agent's own folder")]
    AgentFolder,
    /// Binary or oversized, with the cause. Only an aoci before 0.1.0-rc15 wants an entry for such a file.
    #[strum(to_string = "{0}")]
    Unreadable(&'static str),
}

/// The kind of clutter that `id` is, with a glob for it and its like. There is no glob if only its content tells.
pub fn classify(tree: &dyn Tree, id: &ObjectId) -> Option<(Clutter, Option<String>)> {
    if let Some((kind, pattern)) = by_folder(id).or_else(|| by_name(id.name())) {
        return Some((kind, Some(pattern)));
    }
    by_content(tree, id).map(|kind| (kind, None))
}

fn by_folder(id: &ObjectId) -> Option<(Clutter, String)> {
    let mut start = 0;
    for (end, _) in id.match_indices('/') {
        let name = &id[start..end];
        start = end + 1;
        // Below these the folders are the parts of a package's name, and `vendor` is an ordinary word.
        if ["java", "kotlin", "scala"].contains(&name) {
            return None;
        }
        for (kind, names) in [
            (Clutter::AgentFolder, AGENT_FOLDERS),
            (Clutter::Vendored, VENDORED_FOLDERS),
            (Clutter::Generated, GENERATED_FOLDERS),
        ] {
            if first_match(names, name).is_some() {
                return Some((kind, format!("{}/**", literal_glob(&id[..end]))));
            }
        }
    }
    None
}

fn by_name(name: &str) -> Option<(Clutter, String)> {
    if first_match(LOCK_FILES, name).is_some() {
        return Some((Clutter::LockFile, format!("**/{}", literal_glob(name))));
    }
    if let Some(pattern) = first_match(MINIFIED_FILES, name) {
        return Some((Clutter::Minified, format!("**/{pattern}")));
    }
    let pattern = first_match(GENERATED_FILES, name)?;
    Some((Clutter::Generated, format!("**/{pattern}")))
}

fn first_match(patterns: &'static str, name: &str) -> Option<&'static str> {
    patterns
        .split_ascii_whitespace()
        .find(|pattern| glob(pattern, name))
}

fn by_content(tree: &dyn Tree, id: &ObjectId) -> Option<Clutter> {
    // An empty file is easily described.
    if tree.size(id)? == 0 {
        return None;
    }
    if let Some(cause) = scope::unfit(tree, id) {
        return Some(Clutter::Unreadable(cause));
    }
    let bytes = tree.read(id).ok()??;
    let is_script = first_match("*.js *.mjs *.cjs *.css", id.name()).is_some();
    if is_script && bytes.len() / text::lines(&bytes).max(1) > MINIFIED_LINE_BYTES {
        return Some(Clutter::Minified);
    }
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let is_markdown = id.ends_with(".md");
    says_it_is_generated(&leading_comments(header, is_markdown)).then_some(Clutter::Generated)
}

/// The comments before the first line of code, in lower case. A generator that only quotes a notice has it later.
fn leading_comments(header: &[u8], is_markdown: bool) -> String {
    let starts: &[&str] = if is_markdown {
        &["<!--"]
    } else {
        &COMMENT_STARTS
    };
    let mut comments = String::new();
    for line in encoding_rs::UTF_8.decode(header).0.lines() {
        let line = line.trim();
        if !line.is_empty() && !starts.iter().any(|start| line.starts_with(start)) {
            break;
        }
        comments += &line.to_lowercase();
        comments.push('\n');
    }
    comments
}

fn says_it_is_generated(comments: &str) -> bool {
    let says_any = |phrases: &str| phrases.split('|').any(|phrase| comments.contains(phrase));
    let names_a_generator = says_any(
        "code generated|generated by|generated from|generated file|generated code|auto-generated|autogenerated|\
         automatically generated|自动生成",
    );
    let forbids_edits = says_any(
        "do not edit|don't edit|do not modify|do not make|not be edited|请勿|不要修改|不要手动|禁止修改",
    );
    says_any("@generated|<auto-generated") || (names_a_generator && forbids_edits)
}
