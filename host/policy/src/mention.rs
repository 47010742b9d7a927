//! The `{{secret:NAME}}` notation.

const OPENING: &str = "{{secret:";

/// A part of a text that may mention secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The NAME of `{{secret:NAME}}`.
    Secret(&'a str),
}

pub(crate) fn mentions_secret(text: &str) -> bool {
    pieces(text)
        .iter()
        .any(|piece| matches!(piece, Piece::Secret(_)))
}

pub(crate) fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((before, (name, after))) = text
        .split_once(OPENING)
        .and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
    {
        pieces.extend([Piece::Text(before), Piece::Secret(name.trim())]);
        text = after;
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}
