//! The lines that say what was saved.

use tabwarden_sdk::record::{Kind, Saved};
use tabwarden_sdk::text::count;

pub fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Video => "video",
        Kind::Har => "HAR",
        Kind::Trace => "trace",
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

pub fn saved(kind: Kind, saved: &Saved) -> String {
    let item = match kind {
        Kind::Video => "frame",
        Kind::Har => "request",
        Kind::Trace => "event",
    };
    let mut text = format!(
        "Saved the {} ({:.1} s, {}, {}) to {}",
        name(kind),
        saved.milliseconds as f64 / 1000.0,
        count(saved.items as usize, item),
        size(saved.bytes),
        saved.path,
    );
    if let Some(cause) = &saved.cut_by {
        text += &format!("\nIt had ended early, because {cause}.");
    }
    if !saved.left_out.is_empty() {
        text += &format!("\nLeft out: {}.", saved.left_out.join("; "));
    }
    text
}

pub fn printed(pdf: &[u8], path: &str) -> String {
    // Chromium writes each page's object uncompressed.
    const PAGE: &[u8] = b"<</Type /Page\n";
    let pages = match pdf.windows(PAGE.len()).filter(|part| *part == PAGE).count() {
        0 => String::new(),
        pages => count(pages, "page") + ", ",
    };
    format!(
        "Saved the PDF ({pages}{}) to {path}",
        size(pdf.len() as u64)
    )
}
