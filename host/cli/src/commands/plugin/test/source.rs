//! A test file's text, and errors that point into it.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use tabwarden_text::closest;
use toml::Spanned;

/// The keys that go before the first table.
const TOP_KEYS: [&str; 6] = [
    "page",
    "policy",
    "policy_file",
    "settings",
    "secrets",
    "network",
];

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            path: path.into(),
            text: tabwarden_authoring::read_decoded(path)?,
        })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let offset = error.span().unwrap_or_default().start;
            self.error(offset, reword(error.message().trim()))
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    /// Counts from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        before.filter(|byte| *byte == b'\n').count() + 1
    }

    pub fn error(&self, offset: usize, problem: impl AsRef<str>) -> anyhow::Error {
        let (path, line) = (self.path.display(), self.line_at(offset));
        let shown = self.text.lines().nth(line - 1).unwrap_or_default();
        let shown = tabwarden_text::line(shown, 200);
        anyhow!("{path}, line {line}: {}\n    {shown}", problem.as_ref())
    }

    /// The file that the value of `key` names.
    pub fn file(&self, key: &str, name: &Spanned<String>) -> anyhow::Result<PathBuf> {
        let path = self.folder().join(name.get_ref());
        if path.is_file() {
            return Ok(path);
        }
        let problem = format!(
            "There is no file {:?}. Give `{key}` a path from the test's own folder.",
            name.get_ref()
        );
        Err(self.error(name.span().start, problem))
    }
}

/// Puts serde's messages in the words of TOML, and adds the fix.
fn reword(message: &str) -> String {
    let names = Vec::from_iter(message.split('`').skip(1).step_by(2));
    if let [typed, known @ ..] = names.as_slice()
        && message.starts_with("unknown field")
    {
        if TOP_KEYS.contains(typed) {
            return format!("`{typed}` is for the whole test. Move it above the first table.");
        }
        let hint = closest(typed, known.iter().copied())
            .map(|name| format!(" Did you mean `{name}`?"))
            .unwrap_or_default();
        let known = known.join(", ");
        return format!("Unknown key `{typed}`.{hint} The keys here are: {known}.");
    }
    if message.starts_with("invalid type: map, expected a sequence") {
        return "This must be a list. Write a table's name in double brackets, as in [[calls]]."
            .into();
    }
    let message = message
        .replace("missing field", "This table needs the key")
        .replace("unknown variant", "unknown value")
        .replace("expected a sequence", "expected a list in square brackets")
        .replace("expected a map", "expected a table in braces")
        .replace("expected u16", "expected a whole number")
        .replace("expected usize", "expected a whole number")
        .replace("a nonzero usize", "a whole number above 0");
    format!("{}.", message.trim_end_matches('.'))
}
