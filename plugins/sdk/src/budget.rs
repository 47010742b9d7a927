//! How much a result may hold.

use crate::host;

/// The characters that the tool may return now, and at most `wanted` with the host's closing lines.
pub fn available(wanted: Option<u32>) -> usize {
    host::budget(wanted) as usize
}

/// The size of one page of a paged result.
///
/// It is rounded down, so that page breaks stay where they are when the host's
/// closing lines vary from call to call.
pub fn page_size() -> usize {
    let available = available(None);
    let step = if available >= 8_000 { 2_000 } else { 200 };
    if available < step {
        available
    } else {
        available - available % step
    }
}
