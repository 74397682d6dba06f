//! A table's evidence, as the few lines that its author needs.

use serde_json::Value;

/// Columns first, then one line for each kind of key, check and index that the table has.
pub fn describe(evidence_bundle: &Value) -> Vec<String> {
    let table = &evidence_bundle["table_evidence"];
    let each = |key: &str, spell: &dyn Fn(&Value) -> String| {
        table[key]
            .as_array()
            .into_iter()
            .flatten()
            .map(spell)
            .collect::<Vec<_>>()
            .join("; ")
    };
    let lines = [
        ("columns", each("columns", &column)),
        ("primary key", names(&table["primary_key"]["columns"])),
        (
            "unique",
            each("unique_constraints", &|key| names(&key["columns"])),
        ),
        (
            "foreign keys",
            each("foreign_keys", &|key| {
                let target = text(&key["referenced_object"]);
                format!(
                    "{} -> {target}({})",
                    names(&key["columns"]),
                    names(&key["referenced_columns"])
                )
            }),
        ),
        (
            "checks",
            each("checks", &|check| text(&check["expression"]).to_owned()),
        ),
        (
            "indexes",
            each("indexes", &|index| {
                let unique = if index["unique"] == true {
                    " unique"
                } else {
                    ""
                };
                format!(
                    "{}({}){unique}",
                    text(&index["name"]),
                    names(&index["elements"])
                )
            }),
        ),
    ];
    lines
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(label, list)| format!("{label}: {list}"))
        .collect()
}

fn column(column: &Value) -> String {
    let required = if column["nullable"] == false {
        " not null"
    } else {
        ""
    };
    let default = column["default_expression"]
        .as_str()
        .filter(|value| !value.is_empty());
    let default = default
        .map(|value| format!(" = {value}"))
        .unwrap_or_default();
    format!(
        "{} {}{required}{default}",
        text(&column["name"]),
        text(&column["native_type"])
    )
}

/// A list of columns. An index spells each as an object, with a column or an expression.
fn names(list: &Value) -> String {
    let name = |item: &Value| {
        [item, &item["column"], &item["expression"]]
            .map(text)
            .concat()
    };
    list.as_array()
        .into_iter()
        .flatten()
        .map(name)
        .collect::<Vec<_>>()
        .join(",")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
