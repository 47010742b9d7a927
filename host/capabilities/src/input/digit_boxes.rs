//! Forms that take a code in one box for each digit. The caller cannot split a secret itself.

use tabwarden_access::{Piece, Result, Secrets};

use super::operation::Receiver;

/// The ids of the boxes, if `text` is one secret, `revealed` is all digits, and the field is the
/// first of as many boxes. Otherwise none.
pub async fn find(field: &Receiver, text: &str, revealed: &str) -> Result<Vec<u32>> {
    let (text, code) = (text.trim_end_matches('\n'), revealed.trim_end_matches('\n'));
    let is_code = matches!(Secrets::pieces(text)[..], [Piece::Secret(_)])
        && code.len() > 1
        && code.bytes().all(|byte| byte.is_ascii_digit());
    match field.id().filter(|_| is_code) {
        Some(id) => field.frame.call("digitBoxes", (id, code.len())).await,
        None => Ok(Vec::new()),
    }
}
