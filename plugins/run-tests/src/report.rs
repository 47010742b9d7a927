//! The parts of Playwright's JSON report that a summary uses.

use serde::Deserialize;

/// How the report starts. No string inside it holds a line break, so this cannot recur there.
const REPORT_PREFIX: &str = "{\n  \"config\":";

#[derive(Debug, Deserialize)]
pub struct Report {
    config: Config,
    suites: Vec<Suite>,
    /// Those that belong to no test: a syntax error, a failed set-up.
    pub errors: Vec<Failure>,
    pub stats: Stats,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Config {
    root_dir: String,
}

#[derive(Debug, Deserialize)]
pub struct Stats {
    pub expected: usize,
    pub unexpected: usize,
    pub flaky: usize,
    pub skipped: usize,
    /// In milliseconds.
    pub duration: f64,
}

#[derive(Debug, Deserialize)]
struct Suite {
    title: String,
    specs: Vec<Spec>,
    #[serde(default)]
    suites: Vec<Suite>,
}

#[derive(Debug, Deserialize)]
struct Spec {
    title: String,
    file: String,
    line: u32,
    tests: Vec<Test>,
}

/// A spec in one project.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    project_name: String,
    status: String,
    expected_status: String,
    results: Vec<Attempt>,
}

#[derive(Debug, Deserialize)]
pub struct Attempt {
    #[serde(default)]
    pub status: String,
    /// The first of `errors`, without the source lines that those have.
    pub error: Option<Failure>,
    pub errors: Vec<Failure>,
    pub attachments: Vec<Attachment>,
}

#[derive(Debug, Deserialize)]
pub struct Failure {
    #[serde(default)]
    pub message: String,
    /// What was thrown, if that was not an `Error`.
    pub value: Option<String>,
    pub location: Option<Location>,
}

#[derive(Debug, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub path: Option<String>,
}

/// A test that failed at least once.
#[derive(Debug)]
pub struct Problem<'a> {
    pub flaky: bool,
    pub title: String,
    /// Where the test is declared.
    pub location: Location,
    /// Its last attempt that went wrong.
    pub attempt: &'a Attempt,
}

impl Report {
    /// Finds the report among whatever the configuration and the tests printed.
    pub fn find(stdout: &str) -> Option<Self> {
        let text = &stdout[stdout.rfind(REPORT_PREFIX)?..];
        Self::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()
    }

    /// The failed tests, then the flaky ones.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let mut found = Vec::new();
        // A top suite is a file, and its title only repeats the path.
        for file in &self.suites {
            self.collect(file, "", &mut found);
        }
        found.sort_by_key(|problem| problem.flaky);
        found
    }

    pub fn lacks_browser(&self) -> bool {
        self.problems().iter().any(Problem::lacks_browser)
    }

    fn collect<'a>(&self, suite: &'a Suite, outer: &str, found: &mut Vec<Problem<'a>>) {
        for spec in &suite.specs {
            for test in &spec.tests {
                let flaky = test.status == "flaky";
                let went_wrong = |attempt: &&Attempt| {
                    attempt.status != test.expected_status && attempt.status != "skipped"
                };
                let attempt = test.results.iter().rfind(went_wrong);
                let Some(attempt) = attempt.filter(|_| flaky || test.status == "unexpected") else {
                    continue;
                };
                let project = match test.project_name.as_str() {
                    "" => String::new(),
                    name => format!("[{name}] "),
                };
                found.push(Problem {
                    flaky,
                    title: format!("{project}{outer}{}", spec.title),
                    location: Location {
                        file: format!("{}/{}", self.config.root_dir, spec.file),
                        line: spec.line,
                    },
                    attempt,
                });
            }
        }
        for inner in &suite.suites {
            self.collect(inner, &format!("{outer}{} › ", inner.title), found);
        }
    }
}

impl Problem<'_> {
    pub fn lacks_browser(&self) -> bool {
        self.attempt.errors.iter().any(|error| {
            let message = error.message.lines().next().unwrap_or("").to_lowercase();
            let missing = ["executable doesn't exist", "is not found at"];
            message.contains("browsertype.launch") && missing.iter().any(|m| message.contains(m))
        })
    }
}

impl Failure {
    pub fn text(&self) -> &str {
        self.value.as_deref().unwrap_or(&self.message)
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", crate::plain::path(&self.file), self.line)
    }
}
