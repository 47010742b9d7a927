//! Hiding secrets and typed passwords in text that leaves the host.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use regex::{Regex, RegexBuilder, escape};

/// How many typed passwords one masker remembers.
const MOST_LEARNED: usize = 64;

/// Values longer than this are matched in their common spellings only, since
/// a pattern for every mixture would be too large.
const LONGEST_SPELLED: usize = 256;

/// Replaces known values with a label, in their plain, URL-encoded,
/// form-encoded, JSON-escaped and HTML-escaped forms, and any mixture of those.
#[derive(Clone, Default)]
pub struct Masker {
    entries: Vec<Arc<Entry>>,
}

struct Entry {
    /// Group 1 is what gets hidden.
    pattern: Regex,
    label: String,
    learned: bool,
}

impl Masker {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        // Matches are found in the original text, so that one secret inside
        // another, or inside a label, leaves no part showing.
        let mut found = Vec::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.pattern.is_match(text))
        {
            let places = entry
                .pattern
                .captures_iter(text)
                .filter_map(|each| each.get(1));
            found.extend(places.map(|place| (place.range(), entry.label.as_str())));
        }
        if found.is_empty() {
            return Cow::Borrowed(text);
        }
        found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        for (range, label) in found {
            if range.start >= done {
                masked.push_str(&text[done..range.start]);
                masked.push_str(label);
            }
            done = done.max(range.end);
        }
        Cow::Owned(masked + &text[done..])
    }

    /// Remembers a password that the model typed itself.
    ///
    /// A short plain word such as "admin" is hidden only where it is the value
    /// of a field with a password's name. Hiding it everywhere would wreck the
    /// page's text and URLs, and tell the reader what it is.
    pub fn learn(&mut self, value: &str) {
        if value.trim().is_empty() {
            return;
        }
        let length = value.chars().count();
        let plain_word =
            value.chars().all(char::is_lowercase) || value.chars().all(|c| c.is_ascii_digit());
        let pattern = if length < 5 || (length <= 8 && plain_word) {
            const FIELD: &str = r#"(?i:pass|pw|pin|secret|code)[A-Za-z0-9_%\[\]-]*(?:=|\\*"\s*:\s*\\*"|"\r?\n\r?\n)"#;
            format!(r#"{FIELD}({})(?:$|[&"\\\s#;])"#, spellings(value))
        } else {
            format!("({})", spellings(value))
        };
        if self.entries.iter().filter(|entry| entry.learned).count() >= MOST_LEARNED
            && let Some(oldest) = self.entries.iter().position(|entry| entry.learned)
        {
            self.entries.remove(oldest);
        }
        self.add(&pattern, "[password]".into(), true);
    }

    pub(crate) fn add_secret(&mut self, name: &str, value: &str) {
        // A field drops the line end that a value read from a file often has.
        let value = if value.trim().is_empty() {
            value
        } else {
            value.trim()
        };
        // A page may show it through `text-transform`.
        let case = if value.len() >= 8 { "(?i)" } else { "" };
        self.add(
            &format!("{case}({})", spellings(value)),
            format!("[secret:{name}]"),
            false,
        );
    }

    fn add(&mut self, pattern: &str, label: String, learned: bool) {
        if self
            .entries
            .iter()
            .any(|entry| entry.pattern.as_str() == pattern)
        {
            return;
        }
        let pattern = RegexBuilder::new(pattern).size_limit(usize::MAX).build();
        let pattern = pattern.expect("the pattern is made of escaped text and has no size limit");
        self.entries.push(Arc::new(Entry {
            pattern,
            label,
            learned,
        }));
    }
}

impl fmt::Debug for Masker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Masker({} values)", self.entries.len())
    }
}

/// A pattern for the value, however each of its characters is escaped.
fn spellings(value: &str) -> String {
    if value.len() <= LONGEST_SPELLED {
        return value.chars().map(char_spellings).collect();
    }
    let json = serde_json::Value::from(value).to_string();
    let form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
    let one_line = value.split_whitespace().collect::<Vec<_>>().join(" ");
    let forms = [
        value,
        &json[1..json.len() - 1],
        &form,
        &form.replace('+', "%20"),
        &one_line,
    ];
    forms.map(escape).join("|")
}

fn char_spellings(c: char) -> String {
    if c.is_ascii_alphanumeric() {
        return c.to_string();
    }
    let percent: String = c
        .encode_utf8(&mut [0; 4])
        .bytes()
        .map(|byte| format!("%(?:25)*{byte:02x}"))
        .collect();
    let json: String = c
        .encode_utf16(&mut [0; 2])
        .iter()
        .map(|unit| format!(r"\\+u{unit:04x}"))
        .collect();
    let code = u32::from(c);
    let other = match c {
        '&' => "|&amp;",
        '<' => "|&lt;",
        '>' => "|&gt;",
        '"' => "|&quot;|(?:%5c)+%22",
        '\'' => "|&apos;|''",
        '\\' => "|%5c%5c",
        // A page collapses white space, so any of it may also be missing.
        ' ' => r"|\+|%2b|\s*",
        '\n' => r"|\\+n|%0d%0a|\s*",
        '\r' => r"|\\+r|\s*",
        '\t' => r"|\\+t|\s*",
        _ => "",
    };
    format!(
        r"(?:(?i:{percent}|{json}|&#0*{code};|&#x0*{code:x};{other})|\\*{})",
        escape(&c.to_string())
    )
}
