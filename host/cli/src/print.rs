//! Printing that survives a closed or full output. The standard macros panic there.

use std::{
    fmt,
    io::{self, Write},
    sync::OnceLock,
};

use serde::Serialize;

static STDOUT_FAILURE: OnceLock<io::ErrorKind> = OnceLock::new();

/// A line on stderr. If that cannot be written, there is nobody to tell.
macro_rules! errln {
    ($($text:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

/// A line on stdout. A command that cannot write it finishes its work, and then fails.
macro_rules! outln {
    () => {
        $crate::print::line(format_args!(""))
    };
    ($($text:tt)*) => {
        $crate::print::line(format_args!($($text)*))
    };
}

pub fn line(text: fmt::Arguments<'_>) {
    if let Err(error) = writeln!(io::stdout(), "{text}") {
        STDOUT_FAILURE.get_or_init(|| error.kind());
    }
}

/// Fails if a line was lost.
pub fn finish() -> io::Result<()> {
    let failure = STDOUT_FAILURE.get();
    failure.map_or(Ok(()), |kind| Err((*kind).into()))
}

/// A question on stderr, with no line end.
pub fn prompt(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Indented JSON that is safe to show on a terminal.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    writeln!(io::stdout(), "{}", tabwarden_text::escaped_json(&json))
}
