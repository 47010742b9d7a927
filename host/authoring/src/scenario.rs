//! A plugin's test: a page, some calls, and what each must return.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Error, files};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The file that it was read from.
    #[serde(skip)]
    pub path: PathBuf,
    /// A URL, or a file in the test's folder, to open before the first call.
    pub page: String,
    pub calls: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub tool: String,
    #[serde(default)]
    pub arguments: Map<String, Value>,
    #[serde(default)]
    contains: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
    /// Whether the call must end in an error.
    #[serde(default)]
    fails: bool,
}

impl Scenario {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let scenario: Self = toml::from_str(&files::read_text(path)?)
            .map_err(|error| Error::bad_file(path, error))?;
        if scenario.calls.is_empty() {
            return Err(Error::bad_file(path, "Add at least one [[calls]] table."));
        }
        let file = scenario.page.split(['?', '#']).next().unwrap_or_default();
        let is_url = file.contains("://") || file == "about:blank";
        if !is_url && !path.with_file_name(file.trim_start_matches('/')).is_file() {
            let problem = format!(
                "There is no {file:?} beside it. Set `page` to a file in that folder, or to a URL with its scheme."
            );
            return Err(Error::bad_file(path, problem));
        }
        Ok(Self {
            path: path.into(),
            ..scenario
        })
    }
}

impl Step {
    /// Each way in which a result differs from what this step expects.
    pub fn mismatches(&self, text: &str, failed: bool) -> Vec<String> {
        let mut found = Vec::new();
        match (self.fails, failed) {
            (false, true) => found.push("The call failed.".into()),
            (true, false) => found.push("The call was expected to fail, and did not.".into()),
            _ => {}
        }
        let missing = self.contains.iter().filter(|part| !text.contains(*part));
        found.extend(missing.map(|part| format!("The result lacks {part:?}.")));
        let present = self.lacks.iter().filter(|part| text.contains(*part));
        found.extend(present.map(|part| format!("The result contains {part:?}.")));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unmet_expectation_is_named() {
        let step: Step =
            toml::from_str("tool = 't'\ncontains = ['a', 'b']\nlacks = ['c']").unwrap();
        assert!(step.mismatches("ab", false).is_empty());
        assert_eq!(
            step.mismatches("ac", true),
            [
                "The call failed.",
                "The result lacks \"b\".",
                "The result contains \"c\"."
            ]
        );
    }

    #[test]
    fn a_misspelt_expectation_is_an_error_and_not_a_pass() {
        assert!(toml::from_str::<Step>("tool = 't'\ncontain = ['a']").is_err());
    }
}
