//! Turns a file's path into its page's URL.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use tabwarden_policy::WORKSPACE_ORIGIN;
use url::Url;

/// A path, with what follows it in a URL.
#[derive(Debug, PartialEq)]
pub struct Address {
    pub path: PathBuf,
    /// A query and a fragment, or nothing.
    rest: String,
    /// Whether the same text is also a URL with no scheme.
    pub may_be_host: bool,
}

impl Address {
    /// What a path or a `file:` URL may mean, likeliest first. A file's name can hold `#`, `?` and `%`.
    pub fn readings_of(text: &str) -> Result<Vec<Self>, String> {
        let text = text.trim();
        let (before, rest) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
        let is_url = (text.get(..5)).is_some_and(|scheme| scheme.eq_ignore_ascii_case("file:"));
        let address = |path: PathBuf, rest: &str| Self {
            path,
            rest: rest.into(),
            may_be_host: !is_url && !text.starts_with(['.', '/', '\\']),
        };
        let decoded = |part: &str| PathBuf::from(&*percent_decode_str(part).decode_utf8_lossy());
        if !is_url {
            return Ok(vec![
                address(text.into(), ""),
                address(before.into(), rest),
                address(decoded(before), rest),
            ]);
        }
        let written = &before[5..];
        let is_absolute = !written.starts_with('.') && written.starts_with('/');
        let absolute = Url::parse(before).ok().filter(|_| is_absolute);
        let path = match absolute.and_then(|url| url.to_file_path().ok()) {
            Some(path) => path,
            // People write `file://report/index.html` and `file:report/index.html` for a relative path.
            None => decoded(written.trim_start_matches('/')),
        };
        match path.as_os_str().is_empty() {
            true => Err("A file: URL needs a path, as in file:///project/report.html.".into()),
            false => Ok(vec![address(path, rest)]),
        }
    }

    /// `relative` is where the path leads in the workspace.
    pub fn url(&self, relative: &Path) -> String {
        let mut url = Url::parse(WORKSPACE_ORIGIN).expect("it is a URL");
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.extend(relative.iter().map(|name| name.to_string_lossy()));
        }
        format!("{url}{}", self.rest)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tabwarden_policy::is_workspace_url;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_gives_a_url_of_the_workspace(text in r"(file:/{0,3})?[a-zé./%#?@:\\ ]{0,20}") {
            for address in Address::readings_of(&text).unwrap_or_default() {
                let url = Url::parse(&address.url(&address.path)).unwrap();
                prop_assert!(is_workspace_url(&url));
            }
        }
    }
}
