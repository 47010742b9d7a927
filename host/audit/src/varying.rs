//! The parts of a page's text that differ from one run to the next.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use regex::{Captures, Regex};

/// Stands for any text.
pub(crate) const GAP: &str = "…";

/// A shorter text could be part of what the agent supplied by chance.
const MIN_SUPPLIED_BYTES: usize = 3;

/// A date is fixed data, and not today's, if its year had ended this long before.
const RECENT: SignedDuration = SignedDuration::from_hours(24 * 90);

const MONTH: &str = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// At one place, the first alternative wins.
static PARTS: LazyLock<Regex> = LazyLock::new(|| {
    compiled(&format!(
        r"(?xi)
        (?<gap> … | \[secret:[^\]]*\] | \[password\] )
      | (?<time>
            \d{{4}}-\d\d-\d\d (?:T[\d:.]+(?:Z|[+-][\d:]+)?)?
          | \b\d{{1,4}}/\d{{1,2}}/\d{{1,4}}\b | \b\d{{1,2}}[.-]\s?\d{{1,2}}[.-]\s?(?:\d{{4}}|\d\d)\b
          | (?:\d{{4}}\s?[年년]\s?)?\d{{1,2}}\s?[月월]\s?\d{{1,2}}\s?[日일]
          | \b\d{{1,2}}:\d\d(?::\d\d(?:[.,]\d+)?)? (?:\s?[ap]\.?m\b\.?)? (?:\s?(?:UTC|GMT)[+\d:-]*(?:\s\([^)]*\))?)?
          | \b\d{{1,2}}\s?[ap]m\b
          | \b\d{{1,2}}(?:st|nd|rd|th)?\s(?:of\s)?{MONTH}\b\.? (?:,?\s\d{{4}})?
          | \b{MONTH}\.?\s(?:\d{{4}}|\d{{1,2}}(?:st|nd|rd|th)?(?:,?\s\d{{4}})?)\b
          | \b\d{{1,2}}\.?\s(?:de\s)?\p{{L}}{{3,10}}\.?\s(?:de\s)?(?:19|20)\d\d\b
          | \b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b
          | \b(?-i:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:,|\b) )
      | (?<span>
            \b(?:(?:about|less\sthan)\s)?(?:\d+|an?|a\sfew)\s?\p{{L}}+\sago\b | \b(?:just\snow|moments\sago)\b
          | \b\d+(?:[.,]\d+)?\s?(?:ms|s|secs?|seconds?|milliseconds?)\b
          | \bgood\s(?:morning|afternoon|evening)\b )
      | (?<amount> \p{{Sc}}\s?\d[\d.,]* | \b\d[\d.,]*\s?(?:\p{{Sc}}|%) | \b\d+(?:[.,]\d{{1,3}})+\b )
      | (?<named>
            \b(?:order|invoice|ticket|receipt|booking|confirmation|transaction|request|session|job|build|issue|case|code|key|number|no\.|nr\.?)
            \s?[:\#]?\s\#?(?<numbered>[a-z_-]*\d[\w-]*)
          | \b(?:token|nonce|id|uuid|ref|reference)(?::|\sis)?\s\#?(?<word>[\w-]{{4,}}|\d+)
          | \b(?:session|code|key|confirmation)(?::|\sis)\s(?<code>[\w-]{{4,}})
          | \b(?<made>\d+)\s(?:was\s|has\sbeen\s)?(?:created|placed)\b )
      | (?<id> \#[a-z]*\d[\w-]* | \b\d+\.\d{{4,}} )
      | (?<plain> (?-i:[0-9A-Za-z]+(?:[_-][0-9A-Za-z]+)*) )"
    ))
});

/// Whether a text speaks of a sum or a count, in which every digit matters.
pub fn names_total(text: &str) -> bool {
    const WORDS: &str = "total subtotal sum balance amount due count quantity qty summe gesamt gesamtsumme totale totaal importe итого 合計 合计";
    has_word(text, WORDS)
}

fn has_word(text: &str, words: &str) -> bool {
    let text = text.to_lowercase();
    let mut own = text.split(|c: char| !c.is_alphabetic());
    own.any(|word| words.split(' ').any(|known| known == word))
}

/// A text with a gap for each word that could be a key or a token, which the log must not keep.
pub(crate) fn without_tokens(text: &str) -> String {
    const MIN_TOKEN_BYTES: usize = 16;
    let is_inside = |c: char| c.is_ascii_alphanumeric() || "_-+/=".contains(c);
    let mut kept = String::new();
    for piece in text.split_inclusive(|c| !is_inside(c)) {
        let word = piece.trim_end_matches(|c| !is_inside(c));
        // The date and the hour of a timestamp are for the exporter to judge.
        let is_date = word
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"-T".contains(&byte))
            && word.get(4..5) == Some("-")
            && word.get(7..8) == Some("-");
        let is_token = word.len() >= MIN_TOKEN_BYTES
            && !is_date
            && (word.contains(|c: char| c.is_ascii_digit()) || looks_random(word));
        kept.extend([if is_token { GAP } else { word }, &piece[word.len()..]]);
    }
    kept
}

pub(crate) fn looks_random(word: &str) -> bool {
    let bytes = word.as_bytes();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    let capitals = (bytes.windows(2))
        .filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
        .count();
    let is_vowel = |c: char| !c.is_ascii_alphabetic() || "aeiouyAEIOUY".contains(c);
    (digits > 0 && digits < bytes.len() && bytes.len() >= 5)
        || (capitals >= 2 && capitals * 5 > bytes.len())
        || word.split(is_vowel).any(|consonants| consonants.len() >= 6)
}

/// What is known of the run in which a text was shown.
pub(crate) struct Run<'a> {
    /// What the agent typed or mocked, which the test supplies again.
    pub supplied: &'a [String],
    pub url: &'a str,
    pub time: Timestamp,
    /// The agent named the text itself, so its dates are meant, unless they are today's.
    pub is_expected: bool,
}

impl Run<'_> {
    /// The ranges of `text` that may differ in another run, in order. `before` is what precedes it.
    pub fn varying(&self, before: &str, text: &str) -> Vec<Range<usize>> {
        let all = format!("{before} {text}");
        let offset = before.len() + 1;
        let mut ranges = Vec::new();
        for parts in PARTS.captures_iter(&all) {
            let value = ["numbered", "word", "code", "made"]
                .iter()
                .find_map(|name| parts.name(name));
            let Some(found) = value.or(parts.get(0)).filter(|found| found.end() > offset) else {
                continue;
            };
            let is_supplied = found.len() >= MIN_SUPPLIED_BYTES
                && self.supplied.iter().any(|it| has_whole(it, found.as_str()));
            if parts.name("gap").is_some() || (!is_supplied && self.varies(&parts, &all)) {
                ranges.push(found.start().saturating_sub(offset)..found.end() - offset);
            }
        }
        ranges
    }

    fn varies(&self, parts: &Captures, text: &str) -> bool {
        const LIVE: &str = "online visitors viewers viewing watching uptime cpu latency ping tick ticks poll polls polled elapsed";
        let found = &parts[0];
        let is_number = found.bytes().all(|byte| byte.is_ascii_digit());
        if parts.name("time").is_some() {
            !self.is_past(text) && (!self.is_expected || self.is_today(found))
        } else if parts.name("amount").is_some() || (is_number && names_total(text)) {
            has_word(text, LIVE) && !self.is_expected
        } else if parts.name("plain").is_none() {
            true
        } else if is_number {
            let is_in_url = self.url.split('/').skip(3).any(|part| part == found);
            is_in_url || found.len() >= 4 || (has_word(text, LIVE) && !self.is_expected)
        } else {
            looks_random(found)
        }
    }

    fn is_past(&self, text: &str) -> bool {
        let recent = self.time.checked_sub(RECENT).unwrap_or(self.time);
        let past = 1990..recent.to_zoned(TimeZone::UTC).year();
        numbers(text).any(|number| past.contains(&number))
    }

    /// Whether a date has the day of the month that it is somewhere on Earth.
    fn is_today(&self, date: &str) -> bool {
        [-12, 0, 14].into_iter().any(|hours| {
            let time = self.time.checked_add(SignedDuration::from_hours(hours));
            let day = time.unwrap_or(self.time).to_zoned(TimeZone::UTC).day();
            numbers(date).any(|number| number == i16::from(day))
        })
    }
}

fn numbers(text: &str) -> impl Iterator<Item = i16> {
    (text.split(|c: char| !c.is_ascii_digit())).filter_map(|digits| digits.parse().ok())
}

fn has_whole(text: &str, part: &str) -> bool {
    text.match_indices(part).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + part.len()..].starts_with(char::is_alphanumeric)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn loosened(before: &str, text: &str) -> String {
        let run = Run {
            supplied: &["SKU-4471".into()],
            url: "http://localhost/posts/7",
            time: "2026-12-31T12:00:00Z".parse().unwrap(),
            is_expected: false,
        };
        let mut text = text.to_owned();
        for range in run.varying(before, &text).into_iter().rev() {
            text.replace_range(range, "*");
        }
        text
    }

    #[test]
    fn times_and_ids_vary_and_amounts_do_not() {
        for (text, expected) in [
            ("Saved at 10:13:19 PM", "Saved at *"),
            ("Due Dec 31, 2026 or 31.12.2026", "Due * or *"),
            ("2026-12-31T10:13:19.517Z", "*"),
            ("Born 3/1/1999, 10:30", "Born 3/1/1999, 10:30"),
            ("Order #17 placed 3 minutes ago", "Order #* placed *"),
            ("Order 17 took 35 ms", "Order * took *"),
            ("Token kqzexa, ORD-1042, a8f3k2", "Token *, *, *"),
            ("Post 7 has 2 replies", "Post * has 2 replies"),
            ("Total: 1250 ($1,250.00)", "Total: 1250 ($1,250.00)"),
            ("Added SKU-4471", "Added SKU-4471"),
            ("17 online", "* online"),
        ] {
            assert_eq!(loosened("", text), expected);
        }
        assert_eq!(loosened("Order", "17"), "*");
    }

    #[test]
    fn a_token_is_not_kept() {
        let text = without_tokens("Key: ghp_16C7e42F292c6912E7710c8, internationalization");
        assert_eq!(text, "Key: …, internationalization");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..Default::default() })]

        #[test]
        fn any_text_has_ranges_inside_it(before in "(Order|é|1|:| ){0,3}", text in "(id|May|é|…|[0-9]|[:#$./ -]){0,16}") {
            loosened(&before, &text);
            without_tokens(&text);
        }
    }
}
