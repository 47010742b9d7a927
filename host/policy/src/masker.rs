//! Hiding secrets and typed passwords in text that leaves the host.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::RwLock;
use regex::{Regex, RegexBuilder, escape};

use crate::mention::mentions_secret;

/// How many typed passwords one masker remembers.
const MAX_LEARNED: usize = 64;

/// Of those with more than [`MAX_REGEX_BYTES`], in all. No argument is as long.
const MAX_LEARNED_BYTES: usize = 4 << 20;

/// How many one-time codes are remembered. Older ones have long expired.
const MAX_CODES: usize = 64;

/// Values with more bytes are matched in their common spellings only, since
/// a pattern for every mixture would be too large.
const MAX_REGEX_BYTES: usize = 256;

/// So much of a value is hidden even without the rest, since a huge text may have been cut on its way.
const HEAD_BYTES: usize = 64 << 10;

/// Values with at least this many bytes are matched in any letter case, since
/// a page may show them through `text-transform`.
const MIN_ANY_CASE_BYTES: usize = 8;

/// Replaces known values with a label, in their plain, URL-encoded,
/// form-encoded, JSON-escaped and HTML-escaped forms, and any mixture of those.
#[derive(Clone, Default)]
pub struct Masker {
    entries: Vec<Arc<Entry>>,
    /// The one-time codes that were typed, oldest first. Clones share them, so that a code typed in
    /// one session is hidden in the others too.
    codes: Arc<RwLock<Vec<Entry>>>,
}

struct Entry {
    value: String,
    /// None for a typed password.
    secret_name: Option<String>,
    label: String,
    pattern: Pattern,
}

impl Entry {
    fn secret(name: &str, value: &str, pattern: Pattern) -> Self {
        Self {
            value: value.to_owned(),
            secret_name: Some(name.to_owned()),
            label: format!("[secret:{name}]"),
            pattern,
        }
    }
}

impl Masker {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether [`Masker::mask`] would hide anything in the text.
    pub fn matches(&self, text: &str) -> bool {
        self.with_codes(&self.codes.read())
            .any(|entry| entry.pattern.find(text, 0).is_some())
    }

    /// Replaces each known value with `[secret:NAME]` or `[password]`.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.replace(text, |label| label)
    }

    /// Like [`Masker::mask`], with U+0000 in place of each label.
    pub fn blank<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.replace(text, |_| "\0")
    }

    /// Whether a search for `wanted` in this text would tell something of a secret. With nothing
    /// `wanted`, whether any comparison would.
    pub fn would_tell(&self, text: &str, wanted: Option<&str>) -> bool {
        let is_outside = |wanted: &str| {
            self.blank(text)
                .to_lowercase()
                .contains(&wanted.trim().to_lowercase())
        };
        self.matches(text) && !wanted.is_some_and(is_outside)
    }

    /// Remembers a password that the model typed itself. A text that mentions
    /// a `{{secret:NAME}}` is ignored.
    ///
    /// A short plain word such as "admin" is hidden only where it is the value
    /// of a field with a password's name. Hiding it everywhere would wreck the
    /// page's text and URLs, and tell the reader what it is.
    pub fn learn(&mut self, value: &str) {
        let word = value.trim();
        if word.is_empty() || mentions_secret(value) {
            return;
        }
        let is_learned = |entry: &Arc<Entry>| entry.secret_name.is_none();
        // Typing a password again makes it the newest, and so the last to be forgotten.
        let known = self
            .entries
            .iter()
            .position(|entry| is_learned(entry) && entry.value == value);
        let entry = match known {
            Some(index) => self.entries.remove(index),
            None => Arc::new(Entry {
                value: value.to_owned(),
                secret_name: None,
                label: "[password]".into(),
                pattern: if is_short_plain_word(word) {
                    Pattern::in_password_field(word)
                } else {
                    Pattern::anywhere(word)
                },
            }),
        };
        if self
            .entries
            .iter()
            .filter(|entry| is_learned(entry))
            .count()
            >= MAX_LEARNED
            && let Some(oldest) = self.entries.iter().position(is_learned)
        {
            self.entries.remove(oldest);
        }
        self.entries.push(entry);
        self.forget_oldest_long_passwords();
    }

    fn forget_oldest_long_passwords(&mut self) {
        let is_long =
            |it: &Arc<Entry>| it.secret_name.is_none() && it.value.len() > MAX_REGEX_BYTES;
        let long = self.entries.iter().filter(|it| is_long(it));
        let mut total: usize = long.map(|it| it.value.len()).sum();
        self.entries.retain(|entry| {
            let goes = total > MAX_LEARNED_BYTES && is_long(entry);
            total -= if goes { entry.value.len() } else { 0 };
            !goes
        });
    }

    pub(crate) fn add_secret(&mut self, name: &str, value: &str) {
        // A field drops the line end that a value read from a file often has.
        let value = Some(value.trim())
            .filter(|trimmed| !trimmed.is_empty())
            .unwrap_or(value);
        let entry = Entry::secret(name, value, Pattern::anywhere(value));
        self.entries.push(Arc::new(entry));
    }

    /// Hides the base32 key of a seed, which a page for setting it up may show.
    pub(crate) fn add_seed(&mut self, name: &str, key: &str) {
        let entry = Entry::secret(name, key, Pattern::grouped(key));
        self.entries.push(Arc::new(entry));
    }

    /// Hides a one-time code of the secret `name`, in this masker and in all its clones.
    pub(crate) fn add_code(&self, name: &str, code: &str) {
        let mut codes = self.codes.write();
        let is_known =
            |entry: &Entry| entry.value == code && entry.secret_name.as_deref() == Some(name);
        if codes.iter().any(is_known) {
            return;
        }
        if codes.len() >= MAX_CODES {
            codes.remove(0);
        }
        codes.push(Entry::secret(name, code, Pattern::grouped(code)));
    }

    /// The names of the secrets with an occurrence that overlaps `part`.
    pub(crate) fn secrets_in(&self, text: &str, part: Range<usize>) -> Vec<String> {
        self.with_codes(&self.codes.read())
            .filter(|entry| entry.pattern.overlaps(text, &part))
            .filter_map(|entry| entry.secret_name.clone())
            .collect()
    }

    fn with_codes<'a>(&'a self, codes: &'a [Entry]) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().map(Arc::as_ref).chain(codes)
    }

    /// Also hides the values of `other`, apart from its one-time codes.
    pub(crate) fn add_all(&mut self, other: &Self) {
        self.entries.extend(other.entries.iter().cloned());
    }

    /// The parts to hide, in order and apart, each with its label.
    pub(crate) fn find(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let codes = self.codes.read();
        let (secrets, passwords): (Vec<_>, Vec<_>) =
            (self.with_codes(&codes)).partition(|entry| entry.secret_name.is_some());
        // A caller chooses the passwords. If one could overlap a secret, the label that comes back
        // would tell whether a guess at the secret's next character is right.
        let (mut parts, mut from) = (Vec::new(), 0);
        for (range, label) in find_from(&secrets, text, 0) {
            parts.extend(find_from(&passwords, &text[..range.start], from));
            from = range.end;
            parts.push((range, label));
        }
        parts.extend(find_from(&passwords, text, from));
        parts
    }

    fn replace<'a>(&self, text: &'a str, label: fn(&str) -> &str) -> Cow<'a, str> {
        let found = self.find(text);
        if found.is_empty() {
            return Cow::Borrowed(text);
        }
        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        for (range, own) in found {
            masked.push_str(&text[done..range.start]);
            masked.push_str(label(&own));
            done = range.end;
        }
        Cow::Owned(masked + &text[done..])
    }
}

/// Matches are found in the original text, so that one value inside another, or inside a label,
/// leaves no part showing.
fn find_from(entries: &[&Entry], text: &str, start: usize) -> Vec<(Range<usize>, String)> {
    let mut found = Vec::new();
    for entry in entries {
        let mut from = start;
        while let Some(range) = entry.pattern.find(text, from) {
            from = range.end;
            found.push((range, &entry.label));
        }
    }
    found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let mut parts: Vec<(Range<usize>, String)> = Vec::new();
    for (range, label) in found {
        match parts.last_mut() {
            Some((last, _)) if range.start < last.end => last.end = last.end.max(range.end),
            _ => parts.push((range, label.clone())),
        }
    }
    parts
}

impl fmt::Debug for Masker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Masker({} values)", self.entries.len())
    }
}

/// Under 5 characters; or up to 8 that are all digits, or all letters in lower
/// case, upper case or Capitalised.
fn is_short_plain_word(word: &str) -> bool {
    let all = |test: fn(char) -> bool| word.chars().all(test);
    let capitalised =
        || word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
    match word.chars().count() {
        0..5 => true,
        5..=8 => {
            all(|c| c.is_ascii_digit())
                || all(char::is_lowercase)
                || all(char::is_uppercase)
                || capitalised()
        }
        _ => false,
    }
}

/// Finds one value in its spellings.
enum Pattern {
    /// Group 1 is what gets hidden.
    Regex(Regex),
    /// The common spellings of a long value, with their ASCII letters in lower case.
    Literals(Vec<String>),
}

impl Pattern {
    fn anywhere(value: &str) -> Self {
        if value.len() > MAX_REGEX_BYTES {
            return Self::Literals(common_spellings(value));
        }
        let case = if value.len() >= MIN_ANY_CASE_BYTES {
            "(?i)"
        } else {
            ""
        };
        Self::regex(&format!("{case}({})", spellings(value)))
    }

    /// Letters and digits that a page may set in groups, as in "123 456", or each by itself. Then
    /// punctuation and one word lie between them, as in the lines of a page state or a form's body.
    fn grouped(value: &str) -> Self {
        let characters: Vec<_> = value.chars().map(|c| escape(&c.to_string())).collect();
        let in_groups = characters.join(r"(?:[\s+-]|%20)?");
        let apart = characters.join("[[:punct:][:space:]]+(?:[a-z]+[[:punct:][:space:]]+)?");
        Self::regex(&format!(r"(?i)({in_groups}|(?-u:\b){apart}(?-u:\b))"))
    }

    fn in_password_field(value: &str) -> Self {
        const FIELD: &str =
            r#"(?i:pass|pw|pin|secret|code)[A-Za-z0-9_%\[\]-]*(?:=|\\*"\s*:\s*\\*"|"\r?\n\r?\n)"#;
        const PADDING: &str = r"(?: |\+|%20)*";
        Self::regex(&format!(
            r#"{FIELD}{PADDING}({}){PADDING}(?:$|[&"\\\s#;])"#,
            spellings(value)
        ))
    }

    fn regex(pattern: &str) -> Self {
        let regex = RegexBuilder::new(pattern).size_limit(usize::MAX).build();
        Self::Regex(regex.expect("the pattern is made of escaped text and has no size limit"))
    }

    /// The first occurrence from the byte `from` on. It is never empty.
    fn find(&self, text: &str, mut from: usize) -> Option<Range<usize>> {
        loop {
            let range = match self {
                Self::Regex(regex) if !regex.is_match_at(text, from) => return None,
                Self::Regex(regex) => regex.captures_at(text, from)?.get(1)?.range(),
                Self::Literals(literals) => find_literal(literals, text, from)?,
            };
            if !range.is_empty() {
                return Some(range);
            }
            from = after_char(text, range.start)?;
        }
    }

    /// Occurrences may overlap each other, as those of "abab" do in "ababab".
    fn overlaps(&self, text: &str, part: &Range<usize>) -> bool {
        let next = |last: &Range<usize>| self.find(text, after_char(text, last.start)?);
        !part.is_empty()
            && std::iter::successors(self.find(text, 0), next)
                .take_while(|found| found.start < part.end)
                .any(|found| found.end > part.start)
    }
}

/// The leftmost and then the longest occurrence. It looks at a part of the text that doubles, so
/// that finding all of many occurrences takes time in proportion to the text.
fn find_literal(literals: &[String], text: &str, from: usize) -> Option<Range<usize>> {
    let heads = || (literals.iter()).map(|it| (&it[..it.floor_char_boundary(HEAD_BYTES)], it));
    let longest = heads().map(|(head, _)| head.len()).max()?;
    let shortest = heads().map(|(head, _)| head.len()).min()?;
    let mut reach = 2 * longest;
    while text.len() - from >= shortest {
        let end = text.ceil_char_boundary(from + reach);
        let part = text[from..end].to_ascii_lowercase();
        let found = heads().filter_map(|(head, whole)| {
            let start = from + part.find(head)?;
            let pairs = text[start..].bytes().zip(whole.bytes());
            let same = pairs.take_while(|(a, b)| a.to_ascii_lowercase() == *b);
            Some(start..text.ceil_char_boundary(start + same.count()))
        });
        let first = found.min_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        // One that starts no later may reach past the part.
        if end == text.len() || first.as_ref().is_some_and(|it| it.start + longest <= end) {
            return first;
        }
        reach *= 2;
    }
    None
}

fn after_char(text: &str, index: usize) -> Option<usize> {
    Some(index + text[index..].chars().next()?.len_utf8())
}

fn common_spellings(value: &str) -> Vec<String> {
    let json = serde_json::Value::from(value).to_string();
    let form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
    let mut spellings = vec![
        value.to_owned(),
        json[1..json.len() - 1].to_owned(),
        form.replace('+', "%20"),
        form,
        value.split_whitespace().collect::<Vec<_>>().join(" "),
    ];
    if !value.is_ascii() {
        spellings.extend([value.to_lowercase(), value.to_uppercase()]);
    }
    spellings
        .iter_mut()
        .for_each(|it| it.make_ascii_lowercase());
    spellings.retain(|spelling| !spelling.is_empty());
    spellings.sort();
    spellings.dedup();
    spellings
}

/// A regular expression for the value, however each of its characters is escaped.
fn spellings(value: &str) -> String {
    value.chars().map(char_spellings).collect()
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
