//! Leaves the copies of a document's passwords and hidden values out of its text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};
use tabwarden_access::{Access, Frame, Result};

/// How each label that stands for a value begins.
const LABELS: [&str; 3] = ["[secret:", "[password]", "[hidden]"];

static CSS_ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\\(?:([0-9a-fA-F]{1,6})\s?|(.))").expect("it is valid"));

/// It takes text in which secrets are masked already. Replacing a value that is a part of a secret
/// any earlier would leave the rest of that secret showing.
pub struct Redactor {
    access: Access,
    labels: HashMap<String, String>,
    pattern: Option<Regex>,
}

impl Redactor {
    pub async fn of(access: &Access, frame: &Frame) -> Result<Self> {
        let mut values: Vec<(String, String)> = frame.call("concealedValues", [(); 0]).await?;
        values.retain(|(value, _)| !has_label(value));
        values.sort_by_key(|(value, _)| Reverse(value.len()));
        let escaped: Vec<_> = values.iter().map(|it| regex::escape(&it.0)).collect();
        let pattern = (!values.is_empty()).then(|| {
            let pattern = RegexBuilder::new(&escaped.join("|"))
                .size_limit(usize::MAX)
                .build();
            pattern.expect("the pattern is made of escaped text and has no size limit")
        });
        Ok(Self {
            access: access.clone(),
            labels: values.into_iter().collect(),
            pattern,
        })
    }

    /// CSS spells some characters as escapes, which would hide a value from both masks.
    pub fn text(&self, text: &str) -> String {
        let text = self.replace(text);
        if !text.contains('\\') {
            return text;
        }
        let plain = CSS_ESCAPE.replace_all(&text, |escape: &Captures| match escape.get(1) {
            Some(hex) => (u32::from_str_radix(hex.as_str(), 16).ok())
                .and_then(char::from_u32)
                .map(String::from)
                .unwrap_or_default(),
            None => escape[2].to_owned(),
        });
        let masked = self.replace(&self.access.mask(&plain));
        if masked == plain { text } else { masked }
    }

    fn replace(&self, text: &str) -> String {
        match &self.pattern {
            Some(pattern) => pattern
                .replace_all(text, |found: &Captures| self.labels[&found[0]].clone())
                .into_owned(),
            None => text.to_owned(),
        }
    }
}

/// Whether some value has been left out of the text.
pub fn has_label(text: &str) -> bool {
    LABELS.iter().any(|label| text.contains(label))
}
