//! A late largest paint, layout shifts and requests that block rendering.

use serde::Deserialize;
use tabwarden_sdk::text::count;

use super::{CLS, Found, LCP_MS};
use crate::documents::Document;
use crate::naming::{Mention, short_url, time};
use crate::report::Report;

/// A smaller shift is listed only on a page whose CLS is not good.
const MIN_SHIFT: f64 = 0.01;
const MIN_BLOCKING_MS: f64 = 100.0;
/// A request that blocks for this long weighs as much as a vital at its limit.
const BAD_BLOCKING_MS: f64 = 600.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Loading {
    pub lcp: Option<Paint>,
    pub cls: f64,
    shifts: Vec<Shift>,
    has_lost_shifts: bool,
    pub blocking_count: usize,
    blocking: Vec<Blocking>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Paint {
    pub ms: f64,
    pub at: Option<Mention>,
    first_byte: f64,
    image: Option<Image>,
    is_lazy: bool,
}

#[derive(Deserialize)]
struct Image {
    url: String,
    start: f64,
    end: f64,
}

#[derive(Deserialize)]
struct Shift {
    value: f64,
    start: f64,
    moved: Option<Mention>,
    x: f64,
    y: f64,
    cause: Option<Cause>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Cause {
    Image { at: Mention },
    Added { at: Mention },
    PerhapsAdded { at: Mention },
    Font { url: String },
}

#[derive(Deserialize)]
struct Blocking {
    url: String,
    ms: f64,
    at: Option<Mention>,
}

pub fn add_findings(report: &mut Report, document: &Document<Found>) {
    let (
        Found {
            origin, loading, ..
        },
        suffix,
    ) = (&document.found, document.suffix());
    if let Some(lcp) = loading.lcp.as_ref().filter(|lcp| lcp.ms > LCP_MS[0]) {
        report.add("Late LCP", lcp.ms / LCP_MS[0], late_paint(lcp, document));
    }
    add_shifts(report, document);
    for it in (loading.blocking.iter()).filter(|it| it.ms >= MIN_BLOCKING_MS) {
        let element = (it.at.as_ref()).map(|at| format!(", {}", document.names.of(at)));
        let (ms, url) = (time(it.ms), short_url(&it.url, origin));
        let line = format!("{ms} {url}{}{suffix}", element.unwrap_or_default());
        report.add("Render-blocking", it.ms / BAD_BLOCKING_MS, line);
    }
}

fn late_paint(lcp: &Paint, document: &Document<Found>) -> String {
    let element = lcp.at.as_ref().map(|at| document.names.of(at));
    let mut line = format!(
        "{}{} at {}: first byte at {}",
        element.unwrap_or_else(|| "an element that is gone or in a shadow root".into()),
        document.suffix(),
        time(lcp.ms),
        time(lcp.first_byte)
    );
    if let Some(Image { url, start, end }) = &lcp.image {
        let url = short_url(url, &document.found.origin);
        line += &format!(", {url} loaded from {} to {}", time(*start), time(*end));
    }
    if lcp.is_lazy {
        line += ", with loading=lazy";
    }
    line
}

/// The steps of one animation make one finding.
fn add_shifts(report: &mut Report, document: &Document<Found>) {
    let loading = &document.found.loading;
    let mut groups: Vec<(String, Vec<&Shift>)> = Vec::new();
    for shift in &loading.shifts {
        let moved = shift.moved.as_ref().map(|at| document.names.of(at));
        let moved = moved.unwrap_or_else(|| "an element that is gone or in a shadow root".into());
        let is_same = |(name, shifts): &&mut (String, Vec<&Shift>)| {
            *name == moved && cause(shifts[0], document) == cause(shift, document)
        };
        match groups.iter_mut().find(is_same) {
            Some((_, shifts)) => shifts.push(shift),
            None => groups.push((moved, vec![shift])),
        }
    }
    for (index, (moved, shifts)) in groups.iter().enumerate() {
        let value: f64 = shifts.iter().map(|shift| shift.value).sum();
        if value < MIN_SHIFT && (index > 0 || loading.cls <= CLS[0]) {
            continue;
        }
        let (worst, suffix) = (shifts[0], document.suffix());
        let how = match shifts.len() {
            1 => direction(worst),
            steps => format!(" {}", count(steps, "time")),
        };
        let (when, cause) = (time(worst.start), cause(worst, document));
        let line = format!("{value:.2} at {when}: {moved}{suffix} moved{how}{cause}");
        report.add("Layout shift", value / CLS[0], line);
    }
    if loading.has_lost_shifts {
        let note = "The browser kept only the first 150 layout shifts. Reload to measure again.";
        report.notes.push(note.into());
    }
}

fn direction(&Shift { x, y, .. }: &Shift) -> String {
    let (distance, ways) = match y.abs() >= x.abs() {
        true => (y, ["down", "up"]),
        false => (x, ["right", "left"]),
    };
    match distance.abs() < 1.0 {
        true => String::new(),
        false => {
            let way = ways[usize::from(distance < 0.0)];
            format!(" {:.0} px {way}", distance.abs())
        }
    }
}

fn cause(shift: &Shift, document: &Document<Found>) -> String {
    let name = |at| document.names.of(at);
    match &shift.cause {
        Some(Cause::Image { at }) => format!(", pushed by {}, which has no size", name(at)),
        Some(Cause::Added { at }) => format!(", pushed by {}", name(at)),
        Some(Cause::PerhapsAdded { at }) => format!(", probably pushed by {}", name(at)),
        Some(Cause::Font { url }) => {
            format!(" as {} arrived", short_url(url, &document.found.origin))
        }
        None => String::new(),
    }
}
