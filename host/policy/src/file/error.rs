//! Errors that point into a policy file.

use std::ops::Range;

use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, NamedSource, SourceSpan};

use crate::suggest::UnknownName;

/// What is wrong, and at which bytes.
pub(super) struct SpannedError {
    span: Range<usize>,
    message: String,
}

impl SpannedError {
    pub fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
        }
    }
}

impl From<toml::de::Error> for SpannedError {
    fn from(error: toml::de::Error) -> Self {
        Self::at(error.span().unwrap_or(0..0), reword(error.message().trim()))
    }
}

/// Puts serde's messages in the words of TOML, and adds the nearest key.
fn reword(message: &str) -> String {
    if message.starts_with("unknown field `") {
        let names: Vec<_> = message.split('`').skip(1).step_by(2).collect();
        if let [typed, known @ ..] = names.as_slice() {
            return UnknownName::new("key", typed, known).to_string();
        }
    }
    if message.starts_with("invalid type: map, expected a sequence") {
        return "this must be a list. For a section, write its name in double brackets, as in [[sites]].".into();
    }
    let message = message
        .replace("missing field", "missing key")
        .replace("expected a sequence", "expected a list in square brackets")
        .replace("expected i64", "expected a whole number");
    if message.ends_with(['.', '?']) {
        message
    } else {
        message + "."
    }
}

/// A policy that does not parse. It is shown as one line that names the file,
/// the line and the fix; [`PolicyError::report`] adds an excerpt.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{}, line {line}: {message}", file.name())]
pub struct PolicyError {
    message: String,
    line: usize,
    #[source_code]
    file: std::sync::Arc<NamedSource<String>>,
    #[label("here")]
    span: SourceSpan,
}

impl PolicyError {
    pub(super) fn new(name: &str, text: &str, error: SpannedError) -> Self {
        let before = &text.as_bytes()[..error.span.start.min(text.len())];
        Self {
            message: error.message,
            line: before.iter().filter(|byte| **byte == b'\n').count() + 1,
            file: NamedSource::new(name, text.to_owned()).into(),
            span: error.span.into(),
        }
    }

    /// The line of the error, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The message with an excerpt of the file, in plain text.
    pub fn report(&self) -> String {
        let handler =
            GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_wrap_lines(false);
        let mut text = String::new();
        match handler.render_report(&mut text, self) {
            Ok(()) => text.trim().strip_prefix("x ").unwrap_or(&text).to_owned(),
            Err(_) => self.to_string(),
        }
    }
}
