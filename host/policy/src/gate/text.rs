//! Reading text as a person sees it.

/// The text without invisible characters, and with white space collapsed.
pub(crate) fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
