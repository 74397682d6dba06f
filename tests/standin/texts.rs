//! The prose that the stand-in serves and the files that `init` starts from.
//!
//! Markers, keys and tag letters are aoci's format. The sentences are ours.

pub const RULES: &str = "\
Stand-in runtime rules

Read the whole index once before you plan a change, and again after a compaction.
An entry tells you where to look. The source decides when the two disagree.
When your edits are stable, bring the entries of the changed files up to date.
";

pub const CONTRACT: [&str; 4] = [
    "Write one line for each candidate, from its source, with tag letters from authoring_meta.",
    "Send the whole batch, with each candidate_id and source_sha256, under code_plan.batch_id.",
    "F says what the object is for, R what it relies on, A what it offers, and S what a reader would otherwise get wrong.",
    "clock.rs[CG5T]: F:Supplies the current time | R:- | A:now | S:-",
];

pub const LEAD_REVIEW: &str =
    "Read the observed files, and confirm them in observe_review of this update.";
pub const LEAD_REMOVALS: &str = "Name each of orphan_remove_candidates in removals of this update.";
pub const LEAD_SIBLINGS: &str =
    "Hand each sibling batch to another agent, which fetches it by batch_id.";

pub const CODE_VOLUME: &str = "#AOCI-CODE-VOLUME: 1\n";
pub const DATABASE_VOLUME: &str = "#AOCI-DATABASE-VOLUME: 1\n";
pub const DATABASE_DECLARATION: &str = "#Volume: id=database kind=database path=aoci.database.txt format=table-fras-v2 depends=meta state=enabled\n";
pub const AGENTS: &str = "<!-- aoci:begin -->\nThis repository has an AOCI index. Load it before you work.\n<!-- aoci:end -->\n";
pub const LEGACY_INDEX: &str = "#An index in a single file\n";
pub const GIT_ATTRIBUTES: &str = "* text=auto eol=lf\n";
pub const GIT_IGNORE: &str =
    "*\n!.gitignore\n!baseline.json\n!database-baseline.json\n!config.json\n!curation.json\n";

pub fn root(project: &str, locale: &str) -> String {
    format!(
        "\
#AOCI-ROOT-MANIFEST: 1
#Format-Version: cognition-volumes/v1
#Locale: {locale}
#Project: {project}
#Global-Invariants: -
#Volume: id=meta kind=meta path=aoci.meta.txt format=meta-v1 depends=- state=enabled
#Volume: id=code kind=code path=aoci.code.txt format=object-fras-v2 depends=meta state=enabled
"
    )
}

pub fn meta(locale: &str) -> String {
    let (quota, scale) = match locale {
        "zh-CN" => ("S配额", "L-长>400 M-中等200-400 S-短100-200 T-极短<100"),
        _ => (
            "S quota",
            "L-long>400 M-middling200-400 S-short100-200 T-trifling<100",
        ),
    };
    let importance = "9-vital 8-major 7-strong 6-notable 5-usual 4-modest 3-minor 2-slight 1-least";
    format!(
        "\
#AOCI-META-VOLUME: 1
#Object-Protocol: repository-cognition-object/v2
#FRAS-Discipline: 2
#FRAS-v2-Limits-Authority: machine-contract
#S-Admission: non-inferable-and-error-preventing
#{quota}: C9-8≤600 C7-4≤200 C3-1≤50
#Object-Kinds: code=file database=table
#Code Entry example: clock.rs[CG5T]: F:Supplies the current time | R:- | A:now | S:-
#[Tag dictionary: code]
#A Layer: C-Common E-Entry A-App D-Domain K-Kernel M-Middle P-Storage I-Adapter R-Runtime L-Library F-Settings O-Operations T-Test S-Docs X-Tools Z-Other
#B Module: G-General U-Interface B-Business D-Data I-Identity N-Network M-Messages S-Security C-Policy O-Metrics R-Recovery P-Speed W-Jobs A-Analysis H-Devices L-Language V-Release Q-Quality E-Plugins Z-Other
#C Importance: {importance}
#E Scale: {scale}
#[Tag dictionary: database]
#A Layer: E-Entity T-Facts R-Links M-Details C-Lookup S-State H-History L-Log Q-Queue A-Totals K-Pairs B-Blobs Z-Other
#B Module: G-General B-Business I-Identity T-Tenants U-Interface F-Money K-Content C-Policy W-Jobs M-Messages N-Partners S-Security O-Audit R-Recovery P-Speed A-Analysis H-Devices L-Language V-Release Q-Quality E-Plugins Z-Other
#C Importance: {importance}
#E Scale: {scale}
"
    )
}
