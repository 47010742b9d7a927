//! Finds the source that a place in a script or a style sheet was made from.

use crate::page::Frame;

/// A place in a script or a style sheet as the browser has it. Both numbers are from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    /// What a relative map is resolved against. For an inline sheet, its document.
    pub url: String,
    /// The URL of its map, if the caller knows that. It may be relative, or a `data:` URL.
    pub map: Option<String>,
    pub line: u32,
    pub column: u32,
}

/// A place in a source file, masked. Both numbers are from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    /// Short, such as `src/Cart.jsx`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The name there, if the map has one.
    pub name: Option<String>,
    /// Whether it is a library's or a dev server's, and not the app's own.
    pub is_library: bool,
}

/// None if there is no map, or if the policy or the frame's view withholds it.
pub async fn locate(_frame: &Frame, _place: &Generated) -> Option<Original> {
    None
}
