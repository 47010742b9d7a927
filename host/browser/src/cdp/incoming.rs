//! Collects one message from the browser as its parts arrive, and keeps a page from making it huge.
//!
//! A page decides how long its console messages, URLs and request bodies are. Their strings are cut
//! far above what anything here shows or reads, and end in a mark that says so.

use std::borrow::Cow;

/// A message up to this size is kept as it is, with no look inside.
const SMALL_BYTES: usize = 1 << 20;
/// A larger message is dropped, and if it is an answer, its command fails.
const MAX_MESSAGE_MIB: usize = 256;
/// The longest string of an event, by the start of its name. The first that matches counts.
const STRING_LIMITS: [(&str, usize); 8] = [
    ("Runtime.consoleAPICalled", 256 << 10),
    ("Runtime.exceptionThrown", 256 << 10),
    ("Log.", 256 << 10),
    // These are parsed, handed back or saved whole, so a cut would break them.
    ("Runtime.bindingCalled", MAX_MESSAGE_MIB << 20),
    ("Input.", MAX_MESSAGE_MIB << 20),
    ("Tracing.", MAX_MESSAGE_MIB << 20),
    ("Page.", 32 << 20),
    ("", 8 << 20),
];
/// Once an event has kept as much as so many long strings, it keeps only short ones. The start
/// of another could be the start of a secret, and be shown.
const LONG_STRINGS: usize = 4;
const SHORT_STRING_BYTES: usize = 200;
const MARK: &[u8] = "… [cut]".as_bytes();

#[derive(Default)]
pub struct Incoming {
    kept: Vec<u8>,
    mode: Mode,
}

#[derive(Default)]
enum Mode {
    #[default]
    Small,
    Whole,
    Cutting(Cutter),
    Dropped,
}

#[derive(Default)]
struct Cutter {
    limit: usize,
    /// Where in the kept bytes the string that is being read starts, and how long it may get.
    string: Option<(usize, usize)>,
    is_escaped: bool,
    is_cut: bool,
}

impl Incoming {
    pub fn push(&mut self, part: &[u8]) {
        match &mut self.mode {
            Mode::Small if self.kept.len() + part.len() > SMALL_BYTES => {
                let mut start = std::mem::take(&mut self.kept);
                let (head, rest) = part.split_at(SMALL_BYTES - start.len());
                start.extend_from_slice(head);
                self.mode = Cutter::of(&start).map_or(Mode::Whole, Mode::Cutting);
                self.push(&start);
                return self.push(rest);
            }
            Mode::Small | Mode::Whole => self.kept.extend_from_slice(part),
            Mode::Cutting(cutter) => cutter.push(part, &mut self.kept),
            Mode::Dropped => {}
        }
        if self.kept.len() > MAX_MESSAGE_MIB << 20 {
            tracing::warn!(
                "A message from the browser was over {MAX_MESSAGE_MIB} MiB, and was dropped."
            );
            (self.kept, self.mode) = (in_place_of(&self.kept).into(), Mode::Dropped);
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.kept)
    }
}

/// An error for the command that a message answers, or else a message that says nothing.
fn in_place_of(message: &[u8]) -> String {
    let id = message.strip_prefix(br#"{"id":"#).map(|rest| {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit());
        String::from_iter(digits.map(|&digit| char::from(digit)))
    });
    id.map_or("{}".into(), |id| {
        format!(r#"{{"id":{id},"error":{{"message":"its answer is over the limit of {MAX_MESSAGE_MIB} MiB"}}}}"#)
    })
}

impl Cutter {
    /// Chromium writes an event's name first.
    fn of(start: &[u8]) -> Option<Self> {
        let name = start.strip_prefix(br#"{"method":""#)?;
        let mut limits = STRING_LIMITS.into_iter();
        let (_, limit) = limits.find(|(prefix, _)| name.starts_with(prefix.as_bytes()))?;
        Some(Self {
            limit,
            ..Self::default()
        })
    }

    fn push(&mut self, part: &[u8], kept: &mut Vec<u8>) {
        if self.is_cut && !self.is_escaped && !part.contains(&b'"') && !part.contains(&b'\\') {
            return;
        }
        for &byte in part {
            let is_quote = byte == b'"' && !self.is_escaped;
            self.is_escaped = byte == b'\\' && !self.is_escaped;
            match self.string {
                None if is_quote => {
                    let has_room = kept.len() < LONG_STRINGS * self.limit;
                    let limit = if has_room {
                        self.limit
                    } else {
                        SHORT_STRING_BYTES
                    };
                    self.string = Some((kept.len() + 1, limit));
                }
                Some((start, limit)) if is_quote => {
                    self.string = None;
                    if std::mem::take(&mut self.is_cut) {
                        match limit == self.limit {
                            true => drop_cut_escape(kept),
                            false => kept.truncate(start),
                        }
                        kept.extend_from_slice(MARK);
                    }
                }
                Some((start, limit)) if kept.len() >= start + limit => {
                    self.is_cut = true;
                    continue;
                }
                _ => {}
            }
            kept.push(byte);
        }
    }
}

/// Drops an escape that the cut may have gone through.
fn drop_cut_escape(kept: &mut Vec<u8>) {
    let tail = kept.len() - r"\u000".len();
    if let Some(at) = kept[tail..].iter().position(|&byte| byte == b'\\') {
        kept.truncate(tail + at);
    }
    // That backslash may have been the second of a pair.
    while kept.pop_if(|byte| *byte == b'\\').is_some() {}
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;

    fn collected(message: &Value) -> Value {
        let mut incoming = Incoming::default();
        (message.to_string().as_bytes().chunks(64 << 10)).for_each(|part| incoming.push(part));
        serde_json::from_str(&incoming.text()).unwrap()
    }

    #[test]
    fn a_long_console_message_is_cut_and_a_long_answer_is_not() {
        let text = "x".repeat(2 * SMALL_BYTES);
        let answer = json!({ "id": 1, "result": text });
        assert!(collected(&answer) == answer);
        let event =
            json!({ "method": "Runtime.consoleAPICalled", "params": text, "sessionId": "A" });
        let event = collected(&event);
        assert!(event["params"] == format!("{}… [cut]", &text[..256 << 10]));
        assert_eq!(event["sessionId"], "A");
    }

    #[test]
    fn a_dropped_answer_fails_its_command() {
        let answer: Value = serde_json::from_str(&in_place_of(br#"{"id":41,"result":"#)).unwrap();
        assert_eq!(answer["id"], 41);
        assert!(answer["error"]["message"].is_string());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn cut_json_is_json_with_the_start_of_each_string(
            texts in prop::collection::vec(r#"[a\\"\n\x01é😀u0]{0,300}"#, 0..6),
            limit in 8..100_usize,
            size in 1..50_usize,
        ) {
            let (mut cutter, mut kept) = (Cutter { limit, ..Cutter::default() }, Vec::new());
            json!(texts).to_string().as_bytes().chunks(size).for_each(|part| cutter.push(part, &mut kept));
            let read: Vec<String> = serde_json::from_str(&String::from_utf8_lossy(&kept)).unwrap();
            prop_assert_eq!(read.len(), texts.len());
            for (read, text) in read.iter().zip(&texts) {
                let start = read.strip_suffix("… [cut]").map(|it| it.trim_end_matches('\u{fffd}'));
                prop_assert!(start.map_or(read == text, |start| text.starts_with(start)));
            }
        }
    }
}
