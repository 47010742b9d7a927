//! Answers the questions of one call as its test says.

use futures::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use serde::Deserialize;
use tabwarden_runtime::{Answer, Client, Question};

/// A `[[calls.questions]]` table.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedQuestion {
    #[serde(default)]
    contains: Vec<String>,
    answer: Choice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Approve,
    Remember,
    Decline,
}

#[derive(Default)]
pub struct Person {
    expected: Vec<ExpectedQuestion>,
    /// Guards the questions so far.
    asked: Mutex<Vec<Question>>,
}

impl ExpectedQuestion {
    fn mismatch(&self, question: &Question) -> Option<String> {
        let text = question.to_string();
        match self.contains.iter().find(|part| !text.contains(*part)) {
            Some(part) => Some(format!("lacks {part:?}")),
            None => (self.answer == Choice::Remember && question.kinds.is_empty())
                .then(|| "does not offer to remember".into()),
        }
    }
}

impl Person {
    pub fn new(expected: &[ExpectedQuestion]) -> Self {
        Self {
            expected: expected.into(),
            asked: Mutex::default(),
        }
    }

    pub fn asked(&self) -> Vec<Question> {
        self.asked.lock().clone()
    }

    /// Each way in which the questions differ from those that were expected.
    pub fn mismatches(&self) -> Vec<String> {
        let asked = self.asked.lock();
        let mismatch = |index: usize| {
            let words = match (self.expected.get(index), asked.get(index)) {
                (Some(expected), Some(question)) => expected.mismatch(question)?,
                (Some(_), None) => "never came".into(),
                (None, _) => "was not expected. A [[calls.questions]] table answers it".into(),
            };
            Some(format!("Question {} {words}.", index + 1))
        };
        let count = asked.len().max(self.expected.len());
        (0..count).filter_map(mismatch).collect()
    }
}

impl Client for Person {
    fn approve(&self, question: Question) -> BoxFuture<'_, Answer> {
        let mut asked = self.asked.lock();
        // An approval is for the question that the test describes, and for no other.
        let expected =
            (self.expected.get(asked.len())).filter(|it| it.mismatch(&question).is_none());
        asked.push(question);
        std::future::ready(match expected.map(|it| it.answer) {
            Some(Choice::Approve) => Answer::Approved,
            Some(Choice::Remember) => Answer::Remembered,
            Some(Choice::Decline) => Answer::Declined,
            None => Answer::Unavailable(Some("the test does not expect this question".into())),
        })
        .boxed()
    }

    fn progress(&self, _: &str) {}
}
