//! JUnit XML: one test case for the gate itself, and one for each file or table that it names.

use super::summary::{Summary, markup, markup_lines, meaning};
use crate::base::Exit;

pub fn render(summary: &Summary) -> String {
    let (verdict, exit, status) = (summary.verdict, &summary.exit, summary.status);
    let (headline, advice) = (markup(&summary.headline), markup_lines(&summary.advice));
    // GitLab shows only the body.
    let body = format!("{headline}&#10;{advice}");
    let own = match exit {
        Exit::Done => format!("<system-out>{body}</system-out>"),
        Exit::No => format!(r#"<failure type="{status}" message="{headline}">{body}</failure>"#),
        _ => format!(r#"<error type="{status}" message="{headline}">{body}</error>"#),
    };
    let mut cases = vec![format!(
        r#"<testcase classname="aoci" name="index">{own}</testcase>"#
    )];
    let lists = [
        ("failure", &verdict.findings),
        ("skipped", &verdict.not_code),
        ("skipped", &verdict.untouched),
        ("system-out", &verdict.warnings),
    ];
    for (element, findings) in lists {
        for finding in findings {
            let (kind, name) = (finding.kind, markup(&finding.target));
            let message = format!("{name} {}", markup(&meaning(finding)));
            let mut case = format!(r#"<testcase classname="aoci.{kind}" name="{name}""#);
            case.extend(finding.is_file().then(|| format!(r#" file="{name}""#)));
            case += &format!("><{element}");
            case.extend((element != "system-out").then(|| format!(r#" message="{message}""#)));
            cases.push(format!("{case}>{message}</{element}></testcase>"));
        }
    }
    let (tests, cases) = (cases.len(), cases.join("\n    "));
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
