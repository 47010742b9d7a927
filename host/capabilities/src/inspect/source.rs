//! The file and the line that a rule was written at.

use std::collections::HashMap;

use tabwarden_access::{Generated, Original, locate};

use super::cascade::{Declared, Level, Position, Rule};
use super::sheets::{Header, Owner, Sheets};
use super::{outline, vite};
use crate::bindings::wit::inspect::Origin;

#[derive(Clone)]
pub struct Source {
    pub origin: Origin,
    pub file: String,
    /// Where the selector is. These three are from 1, or 0 if they are not known.
    pub line: u32,
    pub column: u32,
    /// The declaration's line.
    pub own_line: u32,
}

/// What is asked of the browser once for each sheet.
struct Sheet {
    owner: Owner,
    text: String,
    /// Its text as it was loaded, for a sheet whose `text` the browser has written anew.
    original: Option<String>,
    /// For a `style` element that is in a document's source: that file, and the line, from 0, that
    /// its text begins on.
    in_document: Option<(String, usize)>,
    /// What a dev server made it from, if no map says.
    files: Vec<vite::File>,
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
            column: 0,
            own_line: 0,
        }
    }
}

impl<'a> Sources<'a> {
    pub fn new(sheets: &'a Sheets<'a>) -> Self {
        let known = HashMap::new();
        Self { sheets, known }
    }

    pub async fn find(&mut self, declared: &Declared) -> Source {
        let rule = &declared.rule;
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
        let own = declared
            .position
            .filter(|_| !is_rewritten(&header, &sheet.owner));
        if let Some(original) = self.mapped(&header, position).await {
            let own = self.mapped(&header, own).await;
            return Source {
                origin: Origin::File,
                own_line: own
                    .filter(|it| it.file == original.file)
                    .map_or(0, |it| it.line),
                file: original.file,
                line: original.line,
                column: original.column,
            };
        }
        let mut source = match sheet.owner.attribute(vite::FILE_ATTRIBUTE) {
            Some(file) => of_dev_server(file, rule, sheet, position),
            None => unmapped(&header, sheet, position),
        };
        // A preprocessor may have dropped lines between the two.
        let is_as_written = sheet.files.is_empty() || source.file.ends_with(".css");
        if let (Some(rule), Some(own), true) = (position, own, is_as_written) {
            source.own_line = source.line + own.0.saturating_sub(rule.0);
        }
        source
    }

    async fn mapped(&self, header: &Header, position: Option<Position>) -> Option<Original> {
        let (line, column) = position.filter(|_| !header.map.is_empty())?;
        let frame = &self.sheets.frame;
        let place = Generated {
            url: match header.url.contains("://") {
                true => header.url.clone(),
                false => frame.site().ok()?,
            },
            map: Some(header.map.clone()),
            line,
            column,
        };
        locate(frame, &place).await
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
    let (mut original, mut in_document) = (file, None);
    if header.is_inline {
        // A `style` element from `innerHTML` claims the place that the page's parser had reached.
        let written = original.as_deref().map(|file| style_text(file, header));
        let is_same = |written: &str| is_rewritten || written.lines().eq(text.lines());
        let is_in_document = match written {
            Some(written) => written.is_some_and(is_same),
            None => header.start_line + header.start_column > 0.0,
        };
        if is_in_document {
            let document = original.as_deref().unwrap_or_default();
            in_document = Some(place_in_document(sheets, header, document, &text).await);
        }
        original = written.flatten().map(str::to_owned);
    }
    let files = match owner.attribute(vite::FILE_ATTRIBUTE) {
        Some(path) if header.map.is_empty() => vite::files(&sheets.frame, path).await,
        _ => Vec::new(),
    };
    Sheet {
        files,
        owner,
        text,
        original,
        in_document,
    }
}

async fn place_in_document(
    sheets: &Sheets<'_>,
    header: &Header,
    document: &str,
    text: &str,
) -> (String, usize) {
    let own = sheets.document_url(header).await;
    let url = (own.filter(|url| url.starts_with("about:"))).unwrap_or_else(|| header.url.clone());
    let written = vite::in_page(&sheets.frame, &url, document, text).await;
    written.unwrap_or((url, header.start_line as usize))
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
    let position = match rule.is_dormant {
        true => (outline::find(&sheet.text, &rule.path).get(rule.twins))?.position,
        false => rule.position?,
    };
    if !is_rewritten(header, &sheet.owner) {
        return Some(position);
    }
    let original = sheet.original.as_deref()?;
    Some(outline::trace(&sheet.text, position, &rule.path, &[original])?.1)
}

fn of_dev_server(file: &str, rule: &Rule, sheet: &Sheet, position: Option<Position>) -> Source {
    let texts: Vec<_> = sheet.files.iter().map(|file| file.text.as_str()).collect();
    let traced = position.and_then(|at| outline::trace(&sheet.text, at, &rule.path, &texts));
    if let Some((index, (line, _))) = traced {
        return Source {
            file: sheet.files[index].path.clone(),
            line: line + 1,
            ..Source::of(Origin::File)
        };
    }
    // A CSS module has other class names on the same lines.
    let line_count = |text: &str| text.trim_end().lines().count();
    let keeps_lines = match texts[..] {
        [] => true,
        [only] => line_count(only) == line_count(&sheet.text),
        _ => false,
    };
    Source {
        origin: match keeps_lines && file.ends_with(".css") {
            true => Origin::File,
            false => Origin::Compiled,
        },
        file: file.to_owned(),
        line: position.map_or(0, |(line, _)| line + 1),
        ..Source::of(Origin::File)
    }
}

fn unmapped(header: &Header, sheet: &Sheet, position: Option<Position>) -> Source {
    let source = |origin, file: &str, first_line: usize| Source {
        origin,
        file: file.to_owned(),
        line: position.map_or(0, |(line, _)| first_line as u32 + line + 1),
        // A `style` element's first line is shared with the HTML before it.
        column: position
            .filter(|_| !header.is_inline)
            .map_or(0, |(_, column)| column + 1),
        own_line: 0,
    };
    if header.is_constructed && position.is_none() && !header.url.ends_with(".css") {
        return Source::of(Origin::Constructed);
    }
    if header.is_renamed || sheet.owner.local_name != "style" {
        return source(Origin::File, &header.url, 0);
    }
    if let (Some((file, first_line)), Some(_)) = (&sheet.in_document, position) {
        return source(Origin::File, file, *first_line);
    }
    let mut attributes = sheet.owner.attributes.as_chunks::<2>().0.iter();
    let is_name = |name: &str| name == "id" || name.starts_with("data-") && !name.contains("nonce");
    let name = attributes.find(|[name, _]| is_name(name));
    let name = name.map(|[name, value]| format!("{name}={value}"));
    source(Origin::StyleElement, &name.unwrap_or_default(), 0)
}
