//! JUnit XML: one test case for the gate itself, and one for each file or table that it names.

use super::summary::{Summary, markup, markup_lines, meaning};
use crate::base::Exit;

pub fn render(summary: &Summary) -> String {
    let Summary {
        verdict,
        exit,
        status,
        ..
    } = summary;
    let headline = markup(&summary.headline);
    let advice = markup_lines(&summary.advice);
    // GitLab shows only the body.
    let body = format!("{headline}&#10;{advice}");
    let outcome = match exit {
        Exit::Done => format!("<system-out>{body}</system-out>"),
        Exit::No => format!(r#"<failure type="{status}" message="{headline}">{body}</failure>"#),
        _ => format!(r#"<error type="{status}" message="{headline}">{body}</error>"#),
    };
    let mut cases = vec![format!(
        r#"<testcase classname="aoci" name="index">{outcome}</testcase>"#
    )];
    let lists = [
        ("failure", &verdict.findings),
        ("skipped", &verdict.not_code),
        ("skipped", &verdict.untouched),
        ("system-out", &verdict.warnings),
    ];
    for (element, findings) in lists {
        for finding in findings {
            let kind = finding.kind;
            let name = markup(&finding.target);
            let message = format!("{name} {}", markup(&meaning(finding)));
            let mut case = format!(r#"<testcase classname="aoci.{kind}" name="{name}""#);
            if finding.is_file() {
                case += &format!(r#" file="{name}""#);
            }
            case += &format!("><{element}");
            if element != "system-out" {
                case += &format!(r#" message="{message}""#);
            }
            cases.push(format!("{case}>{message}</{element}></testcase>"));
        }
    }
    let tests = cases.len();
    let cases = cases.join("\n    ");
    let failures = verdict.findings.len() + usize::from(*exit == Exit::No);
    let errors = usize::from(![Exit::Done, Exit::No].contains(exit));
    let skipped = verdict.not_code.len() + verdict.untouched.len();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="aoci" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">
    {cases}
  </testsuite>
</testsuites>
"#
    )
}
