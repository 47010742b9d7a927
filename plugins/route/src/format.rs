//! Routes as lines.

use tabwarden_sdk::route::{Answer, Entry, Rule};
use tabwarden_sdk::text::{clip, count, length, plain, quote};

/// For the line that counts what did not fit.
const RESERVED_CHARS: usize = 80;

/// Such as `POST **/orders: mock 201 application/json, after 500 ms`.
pub fn rule(rule: &Rule) -> String {
    let method = rule
        .method
        .as_ref()
        .map(|it| format!("{it} "))
        .unwrap_or_default();
    let answer = match &rule.answer {
        Answer::Mock(response) => {
            let given = response
                .headers
                .iter()
                .find(|(name, _)| name == "content-type");
            let kind = given
                .and_then(|(_, it)| it.split(';').next())
                .unwrap_or_default();
            format!("mock {} {}", response.status, plain(&clip(kind, 60)))
        }
        Answer::Abort => "abort".into(),
        Answer::Forward => "the real request".into(),
    };
    let delay = match rule.delay_ms {
        0 => String::new(),
        ms => format!(", delayed by {ms} ms"),
    };
    format!(
        "{method}{}: {}{delay}",
        plain(&rule.pattern),
        answer.trim_end()
    )
}

pub fn list(entries: &[Entry], room: usize) -> String {
    let mut text = match entries.len() {
        0 => return "There are no routes.".into(),
        total => format!("{}, newest first:", count(total, "route")),
    };
    for (index, entry) in entries.iter().enumerate() {
        let line = line(entry);
        if length(&text) + length(&line) + RESERVED_CHARS > room {
            return format!(
                "{text}\nAnd {} older ones that did not fit.",
                entries.len() - index
            );
        }
        text += &line;
    }
    text
}

fn line(entry: &Entry) -> String {
    let body = match &entry.rule.answer {
        Answer::Mock(response) if !response.body.is_empty() => {
            format!(" {}", quote(&clip(&response.body, 40)))
        }
        _ => String::new(),
    };
    let skipped = match entry.skipped {
        0 => String::new(),
        skipped => format!(", {skipped} not applied"),
    };
    let hits = count(entry.hits as usize, "hit");
    format!("\n- {}{body} ({hits}{skipped})", rule(&entry.rule))
}
