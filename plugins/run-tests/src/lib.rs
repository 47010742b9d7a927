//! `browser_run_tests`: runs the policy's `playwright` command and summarizes its report.

mod diagnose;
mod plain;
mod report;
mod summary;

use tabwarden_sdk::command::{self, Argument};
use tabwarden_sdk::{Error, Result, args, host, tool};

use crate::report::Report;

#[args]
struct Selection {
    /// File or folder
    spec: Option<String>,
    /// Title regex
    grep: Option<String>,
}

/// Run the workspace's Playwright tests.
#[tool(needs = [Command], positional = ["spec"])]
fn browser_run_tests(mut selection: Selection) -> Result<String> {
    selection.spec.take_if(|spec| spec.is_empty());
    selection.grep.take_if(|grep| grep.is_empty());
    let option = |name: &str, value: &str| Argument::Option((name.into(), value.into()));
    // The host passes on the lines of `list` as progress.
    let mut arguments = vec![option("reporter", "list,json")];
    arguments.extend(selection.grep.iter().map(|grep| option("grep", grep)));
    arguments.extend(selection.spec.as_deref().map(literal).map(Argument::Path));

    let output = command::run("playwright", &arguments)?;
    let report = Report::find(&output.stdout).filter(|_| !output.timed_out);
    let Some(report) = report else {
        return Err(Error::failed(diagnose::without_report(&output)));
    };
    if let Some(message) = diagnose::nothing_ran(&report, &selection) {
        return Err(Error::failed(message));
    }
    let text = summary::write(&report, output.status, host::budget(None) as usize);
    // Failing tests are an answer. A run that could test nothing is not.
    if report.stats.expected + report.stats.flaky == 0 && report.lacks_browser() {
        return Err(Error::failed(text));
    }
    Ok(text)
}

/// Playwright reads a path as a regular expression, so `app/(shop)/[id].spec.ts` would not find
/// itself. The escapes are character classes, since the host takes a backslash for a separator.
fn literal(spec: &str) -> String {
    if spec.contains(['|', '*']) {
        return spec.into();
    }
    spec.chars()
        .map(|c| match c {
            '(' | ')' | '[' | '{' | '+' | '$' | '?' => format!("[{c}]"),
            c => c.into(),
        })
        .collect()
}

tabwarden_sdk::export!(browser_run_tests);
