//! The tool that says how an element is laid out and styled, and why.

mod find;
mod hindrances;
mod rules;
mod styles;
mod words;

use tabwarden_sdk::inspect::{self, Details};
use tabwarden_sdk::target::Target;
use tabwarden_sdk::text::{clip, count, length, plain, prefix, quote};
use tabwarden_sdk::{Result, args, budget, page_source, tool};

use crate::words::{MAX_CLASSES, mention, number};

const MAX_ATTRIBUTES: usize = 12;
const MAX_VALUE_CHARS: usize = 120;
const MAX_HTML_CHARS: usize = 10_000;
/// Room for the line that says what was left out.
const NOTICE_CHARS: usize = 150;

#[args(omit_empty)]
struct Inspect {
    #[serde(flatten)]
    target: Target,
    styles: Option<Vec<String>>,
    html: Option<bool>,
}

/// A target's box, attributes, CSS `styles` with the winning rule's file:line, and why it is hidden or covered.
#[tool(needs = [Inspect], may_use = [PageRead, PageSource])]
fn browser_inspect(args: Inspect) -> Result<String> {
    let names = styles::names(&args.styles.unwrap_or_default());
    let wants_html = args.html.unwrap_or(false);
    if wants_html && names.is_empty() && args.target.query()?.is_none() {
        return html(None, budget::available(None));
    }
    let details = find::examine(&args.target)?;
    let (reference, origin) = (&details.node.ref_, &details.origin);
    let mut lines = vec![mention(&details.node), bounds(&details)];
    if !wants_html {
        let mut all = details.attributes.clone();
        // The first line has these, which is enough for a question about styles.
        let is_told = |name: &str| {
            name == "id" || name == "class" && details.node.classes.len() <= MAX_CLASSES
        };
        all.retain(|(name, _)| names.is_empty() || !is_told(name));
        lines.extend(attributes(&all));
    }
    lines.extend(hindrances::explain(&details)?);
    if !names.is_empty() {
        lines.extend(styles::named(reference, &names, origin)?);
    } else if !wants_html {
        lines.extend(styles::summary(reference, origin)?);
    }
    let room = budget::available(None);
    if !wants_html {
        return Ok(fit(&lines, room));
    }
    let report = fit(&lines, room / 2);
    let markup = html(Some(reference), room.saturating_sub(length(&report) + 1))?;
    Ok(report + "\n" + &markup)
}

fn bounds(details: &Details) -> String {
    let place = match details.framed {
        true => format!(" in a frame of {}", plain(&details.origin)),
        false => String::new(),
    };
    let Some(inspect::Rect {
        x,
        y,
        width,
        height,
    }) = details.bounds
    else {
        return format!("Box: none{place}");
    };
    let [x, y, width, height] = [x, y, width, height].map(number);
    let mut line = format!("Box: {width}x{height} at {x},{y}{place}");
    let edges = [
        ("padding", &details.padding),
        ("border", &details.border),
        ("margin", &details.margin),
    ];
    for (name, sides) in edges {
        let shortest = match sides[..] {
            [0.0, 0.0, 0.0, 0.0] => continue,
            [top, right, bottom, left] if (top, right) == (bottom, left) => {
                &sides[..if top == right { 1 } else { 2 }]
            }
            _ => sides,
        };
        let numbers: Vec<_> = shortest.iter().copied().map(number).collect();
        line += &format!("; {name} {}", numbers.join(" "));
    }
    if details.hindrances.is_empty() {
        line += "; visible";
    }
    line
}

fn attributes(all: &[(String, String)]) -> Option<String> {
    let show = |(name, value): &(String, String)| match value.as_str() {
        "" => plain(&clip(name, 40)),
        _ => format!(
            "{}={}",
            plain(&clip(name, 40)),
            quote(&clip(value, MAX_VALUE_CHARS))
        ),
    };
    let mut parts: Vec<_> = all.iter().take(MAX_ATTRIBUTES).map(show).collect();
    if all.len() > MAX_ATTRIBUTES {
        let more = all.len() - MAX_ATTRIBUTES;
        parts.push(format!("and {more} more, which `html` shows"));
    }
    (!parts.is_empty()).then(|| format!("Attributes: {}", parts.join(" ")))
}

/// On one line, so that nothing in it can pass for a line of the result.
fn html(target: Option<&str>, room: usize) -> Result<String> {
    let room = room.saturating_sub(NOTICE_CHARS).min(MAX_HTML_CHARS);
    // Indentation is dropped below, so ask for more than fits.
    let markup = page_source::html(target, 4 * room as u32)?;
    let whole = plain(&without_indentation(&markup.html));
    let shown = prefix(&whole, room, char::len_utf16);
    let mut out = format!("HTML: {shown}");
    if markup.truncated || shown.len() < whole.len() {
        out += "…\nThe HTML is cut here. Give a target inside it for the rest.";
    }
    if !markup.frames.is_empty() {
        let refs = markup.frames.iter().take(3).map(|it| format!("[ref={it}]"));
        out += &format!(
            "\nIt holds {}, whose HTML is at {}.",
            count(markup.frames.len(), "frame"),
            refs.collect::<Vec<_>>().join(" ")
        );
    }
    Ok(out)
}

/// A line break beside a tag becomes a space. Any other may matter, as in a `pre`, and stays.
fn without_indentation(html: &str) -> String {
    let mut out = String::with_capacity(html.len());
    for (index, line) in html.split('\n').enumerate() {
        let is_beside_tag = out.trim_end().ends_with('>') || line.trim_start().starts_with('<');
        if index == 0 {
            out += line;
        } else if is_beside_tag {
            out.truncate(out.trim_end().len());
            out.extend([" ", line.trim_start()]);
        } else {
            out.extend(["\n", line]);
        }
    }
    out
}

fn fit(lines: &[String], room: usize) -> String {
    let mut used = NOTICE_CHARS;
    let fits = |line: &&String| {
        used += length(line) + 1;
        used <= room
    };
    let kept = lines.iter().take_while(fits).count().max(1);
    let mut out = lines[..kept].join("\n");
    if kept < lines.len() {
        let more = count(lines.len() - kept, "more line");
        out += &format!("\n{more} did not fit. Name fewer properties in `styles`.");
    }
    out
}

tabwarden_sdk::export!(browser_inspect);
