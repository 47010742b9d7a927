//! A test file: what it runs under, its mocks, and its calls.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use tabwarden_policy::is_localhost_to_browser;
use toml::Spanned;
use url::Url;

use super::mock::{self, Mock};
use super::policy::TestPolicy;
use super::source::Source;
use super::step::Step;

/// Stands for the origin at which the test's folder is served.
pub const SITE: &str = "{{site}}";

pub struct Scenario {
    pub source: Source,
    /// A URL, or a file in the test's folder, to open before the first call.
    pub page: Option<String>,
    pub policy: TestPolicy,
    /// Whether a request that no mock answers may leave.
    pub network: bool,
    pub mocks: Vec<Mock>,
    pub calls: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    page: Option<Spanned<String>>,
    policy: Option<Spanned<toml::Value>>,
    policy_file: Option<Spanned<String>>,
    #[serde(default)]
    settings: toml::Table,
    #[serde(default)]
    secrets: BTreeMap<Spanned<String>, String>,
    #[serde(default)]
    network: bool,
    #[serde(default)]
    mocks: Vec<Spanned<mock::Written>>,
    #[serde(default)]
    calls: Vec<Spanned<Step>>,
}

impl Scenario {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(Source::read(path)?)
    }

    fn parse(source: Source) -> anyhow::Result<Self> {
        let written: Written = source.parse()?;
        if written.calls.is_empty() {
            let path = source.path.display();
            anyhow::bail!("{path}: Add at least one [[calls]] table.");
        }
        let mut calls = written.calls.iter();
        if let Some((at, problem)) =
            calls.find_map(|it| it.get_ref().contradiction(it.span().start))
        {
            return Err(source.error(at, problem));
        }
        let mocks = written.mocks.into_iter().map(|it| Mock::new(it, &source));
        let scenario = Self {
            page: (written.page.as_ref()).map(|page| page.get_ref().replace(SITE, "")),
            policy: TestPolicy::new(
                &source,
                written.policy,
                written.policy_file,
                written.settings,
                written.secrets,
            )?,
            network: written.network,
            mocks: mocks.collect::<Result<_, _>>()?,
            calls: written.calls.into_iter().map(Spanned::into_inner).collect(),
            source,
        };
        match written.page.zip(scenario.problem_with_page()) {
            Some((page, problem)) => Err(scenario.source.error(page.span().start, problem)),
            None => Ok(scenario),
        }
    }

    /// Whether the browser's requests have to pass through the test.
    pub fn watches_browser(&self) -> bool {
        !self.mocks.is_empty() || self.calls.iter().any(Step::checks_requests)
    }

    fn problem_with_page(&self) -> Option<String> {
        let page = self.page.as_ref()?;
        let file = page.split(['?', '#']).next().unwrap_or_default();
        let is_url = file.contains("://") || file == "about:blank";
        let url = match Url::parse("http://localhost/").ok()?.join(page) {
            Ok(url) => url,
            Err(error) => return Some(format!("`page` is not a valid URL: {error}.")),
        };
        if self.mocks.iter().any(|it| it.target.matches("GET", &url)) {
            return None;
        }
        if is_url {
            let is_offline = !self.network && !self.mocks.is_empty();
            return (is_offline
                && url.scheme().starts_with("http")
                && !is_localhost_to_browser(&url))
            .then(|| {
                "No mock answers this page. Add a [[mocks]] table for it, or set network = true."
                    .into()
            });
        }
        let path = self.source.folder().join(file.trim_start_matches('/'));
        (!path.is_file()).then(|| {
            format!(
                "There is no {file:?} beside it. Set `page` to a file in that folder, or to a URL with its scheme."
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parse(text: String) -> anyhow::Result<Scenario> {
        let path = "none/a.test.toml".into();
        Scenario::parse(Source { path, text })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(5),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_file_is_read_or_gets_an_error_that_names_it(
            lines in prop::collection::vec(
                r#"\[\[(calls|mocks|calls\.sent|calls\.not_sent|calls\.questions)\]\]|(tool|url|page|policy|json|file|times|status|refused|secrets|headers) = (true|-?[0-9]{1,6}|'[^']{0,8}'|\[\]|\{ '.{0,3}' = 'é' \})|.{0,8}"#,
                0..6,
            ),
        ) {
            if let Err(error) = parse(lines.join("\n") + "\n[[calls]]\ntool = 't'") {
                prop_assert!(error.to_string().contains("a.test.toml"), "{error}");
            }
        }
    }
}
