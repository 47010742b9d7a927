//! The file and the line that a rule was written at.

use std::collections::HashMap;

use tabwarden_access::{Generated, locate};

use super::cascade::{Level, Position, Rule};
use super::outline;
use super::sheets::{Header, Owner, Sheets};
use crate::bindings::wit::inspect::Origin;

/// The attribute in which Vite's dev server names the file behind a `style` element.
const VITE_FILE: &str = "data-vite-dev-id";

#[derive(Clone)]
pub struct Source {
    pub origin: Origin,
    pub file: String,
    /// From 1, or 0.
    pub line: u32,
}

/// What is asked of the browser once for each sheet.
struct Sheet {
    owner: Owner,
    text: String,
    /// Its text as it was loaded, for a sheet whose `text` the browser has written anew.
    original: Option<String>,
    /// Whether a `style` element's text is where its header says, in the document's source.
    is_in_document: bool,
}

pub struct Sources<'a> {
    sheets: &'a Sheets<'a>,
    known: HashMap<String, Sheet>,
}

impl Source {
    pub fn of(origin: Origin) -> Self {
        Self {
            origin,
            file: String::new(),
            line: 0,
        }
    }
}

impl<'a> Sources<'a> {
    pub fn new(sheets: &'a Sheets<'a>) -> Self {
        let known = HashMap::new();
        Self { sheets, known }
    }

    pub async fn find(&mut self, rule: &Rule) -> Source {
        let header = (self.sheets).find(|it| Some(&it.style_sheet_id) == rule.sheet.as_ref());
        let header = match (rule.level, header) {
            (Level::Browser, _) => return Source::of(Origin::Browser),
            (Level::Attribute, _) => return Source::of(Origin::Attribute),
            _ if rule.is_inline => return Source::of(Origin::Inline),
            (_, None) => return Source::of(Origin::Constructed),
            (_, Some(header)) => header,
        };
        let id = &header.style_sheet_id;
        if !self.known.contains_key(id) {
            let sheet = read(self.sheets, &header).await;
            self.known.insert(id.clone(), sheet);
        }
        let sheet = &self.known[id];
        let position = position_of(rule, &header, sheet);
        if let Some((line, column)) = position.filter(|_| !header.map.is_empty()) {
            let frame = &self.sheets.frame;
            let place = Generated {
                url: match header.url.as_str() {
                    url if url.contains("://") => url.to_owned(),
                    _ => frame.site().unwrap_or_default(),
                },
                map: Some(header.map.clone()),
                line,
                column,
            };
            if let Some(original) = locate(frame, &place).await {
                return Source {
                    origin: Origin::File,
                    file: original.file,
                    line: original.line,
                };
            }
        }
        unmapped(&header, sheet, position)
    }
}

fn is_rewritten(header: &Header, owner: &Owner) -> bool {
    header.is_mutable && (header.is_constructed || owner.local_name == "style")
}

async fn read(sheets: &Sheets<'_>, header: &Header) -> Sheet {
    let owner = sheets.owner(header).await;
    let text = sheets.text(header).await.unwrap_or_default();
    let is_rewritten = is_rewritten(header, &owner);
    let has_file = header.is_inline || is_rewritten && !header.url.is_empty();
    let file = match has_file && !header.is_renamed {
        true => sheets.file(header).await,
        false => None,
    };
    let (mut original, mut is_in_document) = (file, false);
    if header.is_inline {
        // A `style` element from `innerHTML` claims the place that the page's parser had reached.
        let written = original.as_deref().map(|file| style_text(file, header));
        let is_same = |written: &str| is_rewritten || written.lines().eq(text.lines());
        is_in_document = match written {
            Some(written) => written.is_some_and(is_same),
            None => header.start_line + header.start_column > 0.0,
        };
        original = written.flatten().map(str::to_owned);
    }
    Sheet {
        owner,
        text,
        original,
        is_in_document,
    }
}

/// The text of the `style` element that begins at the header's place in a document.
fn style_text<'a>(document: &'a str, header: &Header) -> Option<&'a str> {
    let earlier = document
        .split_inclusive('\n')
        .take(header.start_line as usize);
    let rest = &document[earlier.map(str::len).sum()..];
    let (line, lower) = (
        rest.find('\n').unwrap_or(rest.len()),
        rest.to_ascii_lowercase(),
    );
    // A masked secret earlier in the line shifts the column, so take the nearest tag's end.
    let column = tabwarden_text::start(rest, header.start_column as usize).len();
    let tags = lower[..line].match_indices("<style").map(|it| it.0);
    let ends = tags.filter_map(|tag| Some(tag + lower[tag..].find('>')? + 1));
    let start = ends
        .min_by_key(|end| end.abs_diff(column))
        .unwrap_or(column);
    Some(&rest[start..start + lower[start..].find("</style")?])
}

fn position_of(rule: &Rule, header: &Header, sheet: &Sheet) -> Option<Position> {
    if is_rewritten(header, &sheet.owner) {
        return match outline::find(sheet.original.as_ref()?, &rule.path)[..] {
            [only] => Some(only),
            _ => None,
        };
    }
    match rule.is_dormant {
        true => outline::find(&sheet.text, &rule.path)
            .get(rule.twins)
            .copied(),
        false => rule.position,
    }
}

fn unmapped(header: &Header, sheet: &Sheet, position: Option<Position>) -> Source {
    let source = |origin, file: &str, first_line: f64| Source {
        origin,
        file: file.to_owned(),
        line: position.map_or(0, |(line, _)| first_line as u32 + line + 1),
    };
    let mut attributes = sheet.owner.attributes.as_chunks::<2>().0.iter();
    if let Some([_, file]) = attributes.clone().find(|[name, _]| name == VITE_FILE) {
        return match file.ends_with(".css") {
            true => source(Origin::File, file, 0.0),
            false => source(Origin::Compiled, file, 0.0),
        };
    }
    if header.is_constructed && position.is_none() && !header.url.ends_with(".css") {
        return Source::of(Origin::Constructed);
    }
    if header.is_renamed || sheet.owner.local_name != "style" {
        return source(Origin::File, &header.url, 0.0);
    }
    if sheet.is_in_document && position.is_some() {
        return source(Origin::File, &header.url, header.start_line);
    }
    let name = attributes
        .find(|[name, _]| name == "id" || name.starts_with("data-") && !name.contains("nonce"));
    let name = name.map(|[name, value]| format!("{name}={value}"));
    source(Origin::StyleElement, &name.unwrap_or_default(), 0.0)
}
