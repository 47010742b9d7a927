//! Explains a run that produced no results, and names the fix.

use tabwarden_sdk::command::Output;

use crate::report::Report;
use crate::{Selection, plain, summary};

/// What npm, pnpm, Yarn, Node.js and Playwright's core package say when there is no test runner.
const NOT_INSTALLED: [&str; 8] = [
    "npx canceled due to missing packages",
    "could not determine executable to run",
    "Command \"playwright\" not found",
    "Cannot find module '@playwright/test'",
    "Cannot find package '@playwright/test'",
    "Please install @playwright/test",
    // npx asks the registry only about a package that it did not find.
    "/playwright failed, reason:",
    "/playwright failed: cache mode",
];

const INSTALL: &str = "Playwright is not installed in the workspace, so no test ran. Run \
                       `npm install --save-dev @playwright/test` there, then `npx playwright install`.";

const MAX_OUTPUT_LINES: usize = 15;

pub fn without_report(output: &Output) -> String {
    if output.timed_out {
        return format!(
            "The tests timed out and were stopped. Narrow the run with spec or grep, or raise \
             `seconds` under [commands.playwright] in the policy.{}",
            last_lines("Output", &output.stdout)
        );
    }
    if lacks_playwright(&output.stderr) {
        return INSTALL.into();
    }
    let ending = match output.status {
        Some(status) => format!("exited with status {status}"),
        None => "was ended by a signal".into(),
    };
    format!(
        "The test command {ending} and wrote no report. Check Playwright's config, and that \
         [commands.playwright] in the policy runs `playwright test`.{}{}",
        last_lines("Output", &output.stdout),
        last_lines("Errors", &output.stderr)
    )
}

pub fn nothing_ran(report: &Report, selection: &Selection) -> Option<String> {
    let stats = &report.stats;
    if stats.expected + stats.unexpected + stats.flaky + stats.skipped > 0 {
        return None;
    }
    // Playwright adds "No tests found" to the error that kept it from finding them.
    let errors = report.errors.iter();
    let errors: Vec<_> = errors
        .filter(|error| !error.text().starts_with("Error: No tests found"))
        .collect();
    if errors.iter().any(|error| lacks_playwright(error.text())) {
        return Some(INSTALL.into());
    }
    if errors.is_empty() {
        return Some(no_match(selection));
    }
    let listed: Vec<_> = errors.into_iter().map(summary::outside_tests).collect();
    let listed = listed.join("\n");
    Some(format!(
        "No test ran. Correct this and run again:\n{listed}"
    ))
}

fn no_match(selection: &Selection) -> String {
    let given = [("spec", &selection.spec), ("grep", &selection.grep)];
    let given: Vec<_> = given
        .iter()
        .filter_map(|(name, value)| Some(format!("{name} {:?}", value.as_ref()?)))
        .collect();
    if given.is_empty() {
        return "No tests found in the workspace. Add a *.spec.js or *.spec.ts file, or check \
                testDir in Playwright's config."
            .into();
    }
    format!(
        "No tests found for {}. spec is a test file or folder in the workspace, and grep is a \
         regular expression for titles. Leave both out to run every test.",
        given.join(" and ")
    )
}

fn lacks_playwright(text: &str) -> bool {
    NOT_INSTALLED.iter().any(|sign| text.contains(sign))
}

fn last_lines(heading: &str, text: &str) -> String {
    let lines = plain::lines(text);
    let skipped = lines.len().saturating_sub(MAX_OUTPUT_LINES);
    match (&lines[skipped..], skipped) {
        ([], _) => String::new(),
        (all, 0) => format!("\n{heading}:{}", plain::indented(all)),
        (last, _) => format!(
            "\n{heading}, after {skipped} more lines:{}",
            plain::indented(last)
        ),
    }
}
