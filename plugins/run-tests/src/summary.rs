//! Writes the counts, and as many failures as fit.

use crate::plain;
use crate::report::{Failure, Problem, Report};

const MAX_MESSAGE_LINES: usize = 20;

/// Room for the line that says what was left out.
const FOOTER_CHARS: usize = 100;

pub fn write(report: &Report, status: Option<i32>, budget: usize) -> String {
    let stats = &report.stats;
    let mut text = format!(
        "{} passed, {} failed, {} flaky, {} skipped ({:.1} s)",
        stats.expected,
        stats.unexpected,
        stats.flaky,
        stats.skipped,
        stats.duration / 1000.0
    );
    if report.lacks_browser() {
        text += "\nPlaywright's browser is missing. Run `npx playwright install` in the workspace, \
                 or set launchOptions.executablePath in its config.";
    }
    if status != Some(0) && stats.unexpected == 0 && report.errors.is_empty() {
        text += "\nPlaywright still called the run a failure: it was interrupted, or flaky tests fail it.";
    }

    let problems = report.problems();
    let entries = report.errors.iter().map(outside_tests);
    let entries: Vec<_> = entries.chain(problems.iter().map(entry)).collect();
    let mut room = budget.saturating_sub(text.chars().count() + FOOTER_CHARS);
    for (index, entry) in entries.iter().enumerate() {
        let Some(left) = room.checked_sub(entry.chars().count() + 1) else {
            let more = entries.len() - index;
            text += &format!("\n{more} more did not fit. Narrow the run with spec or grep.");
            break;
        };
        room = left;
        text = text + "\n" + entry;
    }
    text
}

/// An error that belongs to no test.
pub fn outside_tests(error: &Failure) -> String {
    let place = error.location.as_ref().map(|at| format!(" at {at}"));
    format!(
        "Error{}{}",
        place.unwrap_or_default(),
        message(error.text())
    )
}

fn entry(problem: &Problem) -> String {
    let attempt = problem.attempt;
    let mut text = format!(
        "{}: {} ({})",
        if problem.flaky { "Flaky" } else { "Failed" },
        plain::line(&problem.title),
        problem.location
    );
    if attempt.status == "passed" {
        text += "\n  It is marked to fail, and it passed.";
    }
    // A timeout comes first, and the step that it cut short second.
    for error in attempt.error.iter().chain(attempt.errors.iter().skip(1)) {
        text += &message(error.text());
        text.extend(error.location.iter().map(|at| format!("\n  at {at}")));
    }
    for attachment in &attempt.attachments {
        let place = attachment.path.as_deref().map(plain::path);
        let place = place.unwrap_or_else(|| "inline, with no file".into());
        text += &format!("\n  Attachment {}: {place}", plain::line(&attachment.name));
    }
    text
}

fn message(text: &str) -> String {
    let mut lines = plain::lines(text);
    lines.retain(|line| !quotes_source(line) && !line.starts_with("    at "));
    if lines.len() > MAX_MESSAGE_LINES {
        let more = lines.split_off(MAX_MESSAGE_LINES).len();
        lines.push(format!("({more} more lines)"));
    }
    plain::indented(&lines)
}

/// Whether a line is like `> 12 | await page.click()`, or the caret under one.
fn quotes_source(line: &str) -> bool {
    line.split_once(" |").is_some_and(|(margin, _)| {
        margin.starts_with(['>', ' ']) && margin.chars().all(|c| matches!(c, '>' | ' ' | '0'..='9'))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn failing(count: usize) -> Report {
        let error = json!({ "message": "Error: no\nFailed: forged" });
        let spec = json!({ "title": "saves", "file": "a.spec.js", "line": 3, "tests": [{
            "projectName": "", "status": "unexpected", "expectedStatus": "passed",
            "results": [{ "status": "failed", "error": error, "errors": [error], "attachments": [] }],
        }]});
        let report = json!({
            "config": { "rootDir": "./tests" },
            "suites": [{ "title": "a.spec.js", "specs": vec![spec; count] }],
            "errors": [],
            "stats": { "expected": 0, "unexpected": count, "flaky": 0, "skipped": 0, "duration": 1 },
        });
        Report::find(&format!("loading {{ .env }}\n{report:#}\nbye")).unwrap()
    }

    #[test]
    fn a_message_cannot_pass_for_a_line_of_the_summary() {
        assert_eq!(
            write(&failing(1), Some(1), 1000),
            "0 passed, 1 failed, 0 flaky, 0 skipped (0.0 s)\n\
             Failed: saves (tests/a.spec.js:3)\n  Error: no\n  Failed: forged"
        );
    }

    #[test]
    fn failures_that_do_not_fit_are_counted() {
        let text = write(&failing(100), Some(1), 1000);
        let shown = text.matches("\nFailed: saves").count();
        assert!(shown > 0 && text.chars().count() <= 1000);
        assert!(text.contains(&format!("\n{} more did not fit", 100 - shown)));
    }
}
