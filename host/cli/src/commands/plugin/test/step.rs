//! A `[[calls]]` table: one call, and what must come of it.

use serde::Deserialize;
use serde_json::{Map, Value};
use tabwarden_runtime::{Content, HttpRequest, Outcome, Status};
use toml::Spanned;

use super::expected_request::ExpectedRequest;
use super::json::{self, Json};
use super::person::ExpectedQuestion;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub tool: String,
    #[serde(default)]
    arguments: toml::Table,
    #[serde(default)]
    force: bool,
    #[serde(default)]
    contains: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
    json: Option<Json>,
    /// Whether the call must end in an error, of any kind unless `refused` says which.
    fails: Option<bool>,
    refused: Option<Refused>,
    #[serde(default)]
    pub questions: Vec<ExpectedQuestion>,
    #[serde(default)]
    sent: Vec<Spanned<ExpectedRequest>>,
    #[serde(default)]
    not_sent: Vec<Spanned<ExpectedRequest>>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "`refused` is true, false, or a text that the refusal holds"
)]
enum Refused {
    Whether(bool),
    With(String),
}

impl Step {
    /// What no call could satisfy, with its offset in the file. `start` is that of this table.
    pub fn contradiction(&self, start: usize) -> Option<(usize, &'static str)> {
        if let Some(sent) = self.sent.iter().find(|it| it.get_ref().reason.is_some()) {
            let problem = "`reason` is for a request in [[calls.not_sent]]. Remove it here.";
            return Some((sent.span().start, problem));
        }
        if let Some(kept) = self.not_sent.iter().find(|it| it.get_ref().times.is_some()) {
            let problem = "`times` is for a request in [[calls.sent]]. Remove it here.";
            return Some((kept.span().start, problem));
        }
        (self.fails == Some(false) && self.expects_refusal() == Some(true))
            .then_some((start, "A refusal is an error. Remove `fails = false`."))
    }

    /// With each string put through `fill`.
    pub fn arguments(&self, fill: &impl Fn(String) -> String) -> Map<String, Value> {
        let own = self.arguments.clone().into_iter();
        own.map(|(name, value)| (name, json::from_toml(value, fill)))
            .chain(self.force.then(|| ("force".into(), true.into())))
            .collect()
    }

    pub fn checks_requests(&self) -> bool {
        !self.sent.is_empty() || !self.not_sent.is_empty()
    }

    /// `fails` alone takes any error, and so the refusal that follows a question with no answer.
    pub fn takes_unanswered_question(&self, outcome: &Outcome) -> bool {
        self.fails == Some(true)
            && self.refused.is_none()
            && self.questions.is_empty()
            && outcome.status == Status::Refused
    }

    /// Each way in which a result and the call's requests differ from what this step expects.
    pub fn mismatches(&self, outcome: &Outcome, requests: &[HttpRequest]) -> Vec<String> {
        let (text, refusal) = (text(outcome), refusal(outcome));
        let mut found = Vec::from_iter(self.in_status(outcome.status).map(String::from));
        if let (Some(Refused::With(part)), Some(refusal)) = (&self.refused, &refusal)
            && !refusal.contains(part)
        {
            found.push(format!("The refusal lacks {part:?}."));
        }
        let missing = self.contains.iter().filter(|part| !text.contains(*part));
        found.extend(missing.map(|part| format!("The result lacks {part:?}.")));
        let present = self.lacks.iter().filter(|part| text.contains(*part));
        found.extend(present.map(|part| format!("The result contains {part:?}.")));
        if let Some(Json(expected)) = &self.json {
            found.extend(match first_json(outcome) {
                Some(value) => json::difference("json", expected, &value)
                    .map(|difference| format!("In the result, {difference}.")),
                None => Some("The result is not JSON.".into()),
            });
        }
        let said = format!("{text}\n{}", refusal.unwrap_or_default());
        let (sent, not_sent) = (self.sent.iter(), self.not_sent.iter());
        found.extend(sent.filter_map(|it| it.get_ref().check_sent(requests)));
        found.extend(not_sent.filter_map(|it| it.get_ref().check_not_sent(requests, &said)));
        found
    }

    fn expects_refusal(&self) -> Option<bool> {
        (self.refused.as_ref()).map(|refused| !matches!(refused, Refused::Whether(false)))
    }

    fn in_status(&self, status: Status) -> Option<&'static str> {
        match (self.expects_refusal(), self.fails == Some(true), status) {
            (Some(true), _, Status::Refused) => None,
            (Some(true), _, Status::Done) => Some("The call was expected to be refused, and ran."),
            (Some(true), ..) => Some("The call failed, and was not refused."),
            (Some(false), _, Status::Refused) | (_, false, Status::Refused) => {
                Some("The call was refused.")
            }
            (_, true, Status::Done) => Some("The call was expected to fail, and did not."),
            (_, false, Status::Done) | (_, true, _) => None,
            (_, false, _) => Some("The call failed."),
        }
    }
}

pub fn text(outcome: &Outcome) -> String {
    let block = |block: &Content| match block {
        Content::Text(text) => text.clone(),
        Content::Image { mime_type, data } => format!("[{mime_type}, {} bytes]", data.len()),
    };
    Vec::from_iter(outcome.content.iter().map(block)).join("\n")
}

/// The message of a refusal, without the escapes of its JSON.
fn refusal(outcome: &Outcome) -> Option<String> {
    let json = first_json(outcome).filter(|_| outcome.status == Status::Refused)?;
    Some(json["message"].as_str().unwrap_or_default().into())
}

/// The value in the first block of text. The host's closing lines may follow it there.
fn first_json(outcome: &Outcome) -> Option<Value> {
    let text = outcome.content.iter().find_map(|block| match block {
        Content::Text(text) => Some(text),
        Content::Image { .. } => None,
    })?;
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    let rest = &text[values.byte_offset()..];
    (rest.is_empty() || rest.starts_with('\n')).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mismatches(keys: &str, status: Status, text: &str) -> Vec<String> {
        let step: Step = toml::from_str(&format!("tool = 't'\n{keys}")).unwrap();
        let outcome = Outcome {
            content: vec![Content::Text(text.into())],
            status,
            ran: true,
        };
        step.mismatches(&outcome, &[])
    }

    #[test]
    fn every_unmet_expectation_is_named() {
        let keys = "contains = ['a', 'b']\nlacks = ['c']";
        assert!(mismatches(keys, Status::Done, "ab").is_empty());
        assert_eq!(
            mismatches(keys, Status::Failed, "ac"),
            [
                "The call failed.",
                "The result lacks \"b\".",
                "The result contains \"c\"."
            ]
        );
    }

    #[test]
    fn a_refusal_is_told_from_any_other_failure() {
        for (keys, passes) in [
            ("", [true, false, false]),
            ("fails = true", [false, true, true]),
            ("refused = false", [true, false, false]),
            ("refused = true", [false, false, true]),
            ("refused = '\"no\"'", [false, false, true]),
            ("refused = 'yes'", [false, false, false]),
            ("fails = true\nrefused = false", [false, true, false]),
        ] {
            let found = [Status::Done, Status::Failed, Status::Refused]
                .map(|status| mismatches(keys, status, r#"{"message":"\"no\""}"#).is_empty());
            assert_eq!(found, passes, "{keys}");
        }
    }

    #[test]
    fn prose_that_starts_with_a_number_is_not_json() {
        assert!(mismatches("json = 7", Status::Done, "7\nConsole: none").is_empty());
        assert_eq!(
            mismatches("json = 7", Status::Done, "7 rows"),
            ["The result is not JSON."]
        );
    }
}
