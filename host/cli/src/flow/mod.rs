//! The language of `tabwarden run` and `call`: one tool call a line.

mod bind;
mod step;
mod text;
mod words;

pub use bind::bind;
pub use step::{Step, find_tool};
pub use text::decode;
pub use words::{Line, parse};

/// What is wrong with a line. Each message names the fix.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("A {0} is not closed. Close it on the same line.")]
    Unclosed(char),
    #[error(
        "Text follows a closing {0}. Put a space after it, or a backslash before a quote that is part of the value."
    )]
    Glued(char),
    #[error(
        "`{tool}` has no argument left for `{word}`. Quote a value that has spaces, or write it as NAME=VALUE with one of: {names}."
    )]
    Spare {
        tool: String,
        word: String,
        names: String,
    },
    #[error("There is no tool `{tool}`. {hint}`tabwarden tools` lists them.")]
    NoSuchTool { tool: String, hint: String },
    #[error("`{0}` is given twice. Remove one.")]
    Twice(String),
    #[error("`{name}` is not valid JSON ({reason}). Fix it; JSON strings take double quotes.")]
    Json { name: String, reason: String },
    #[error("It holds a terminal's colour codes. Save the flow as plain text.")]
    ColourCodes,
    #[error("Line {0} is not UTF-8. Save the file as UTF-8.")]
    Encoding(usize),
}
