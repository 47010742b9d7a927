//! A parsed source map, plain or with sections.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use sourcemap::SourceMap;

use super::problem::Problem;

/// Of segments, names and sources together. A map takes many times its size once it is parsed.
const MAX_ITEMS: usize = 4_000_000;
const ITEM_BYTES: usize = 28;
/// A section has the weight of this many items.
const SECTION_ITEMS: usize = 20;

pub struct Map {
    /// With the line and the column at which each begins, in order.
    sections: Vec<((u32, u32), Part)>,
    items: usize,
    bytes: usize,
}

struct Part {
    map: SourceMap,
    /// The sources that are not the app's own.
    ignored: BTreeSet<u32>,
}

/// A place in a source. Both numbers are from 0.
pub struct Entry<'a> {
    pub source: &'a str,
    pub line: u32,
    pub column: u32,
    pub name: Option<&'a str>,
    pub is_ignored: bool,
    /// Whether it begins at the very place that was asked for.
    pub is_exact: bool,
    /// The whole source, if the map holds it.
    pub content: Option<&'a str>,
}

/// What is checked before the library allocates anything, and what it does not read.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Outline<'a> {
    #[serde(borrow)]
    sections: Option<Vec<Section<'a>>>,
    #[serde(borrow)]
    mappings: Option<Cow<'a, str>>,
    source_root: Option<String>,
    sources: Option<Vec<IgnoredAny>>,
    sources_content: Option<Vec<IgnoredAny>>,
    names: Option<Vec<IgnoredAny>>,
    #[serde(rename = "x_google_ignoreList")]
    ignored: Option<Vec<u32>>,
}

#[derive(Deserialize)]
struct Section<'a> {
    offset: Offset,
    #[serde(borrow)]
    map: &'a RawValue,
}

#[derive(Deserialize)]
struct Offset {
    line: u32,
    column: u32,
}

impl Map {
    /// It may take seconds, so it is not for an async thread.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let text = String::from_utf8_lossy(bytes);
        let mut json = text.trim_start_matches('\u{feff}');
        // A first line may be there to keep the map from running as a script.
        if json.starts_with(")]}") {
            json = json.split_once('\n').ok_or(Problem::Invalid)?.1;
        }
        let mut map = Self {
            sections: Vec::new(),
            items: 0,
            bytes: bytes.len(),
        };
        let mut outline = outline_of(json)?;
        match outline.sections.take() {
            None => map.add((0, 0), json, outline)?,
            Some(sections) => {
                for Section { offset, map: part } in sections {
                    let start = (offset.line, offset.column);
                    map.add(start, part.get(), outline_of(part.get())?)?;
                }
            }
        }
        map.sections.sort_by_key(|(start, _)| *start);
        Ok(map)
    }

    pub fn from_data_url(url: &str) -> Result<Self, Problem> {
        let (kind, data) = url.split_once(',').ok_or(Problem::Invalid)?;
        let data: Cow<[u8]> = percent_decode_str(data).into();
        if !kind.ends_with(";base64") {
            return Self::parse(&data);
        }
        let any_padding = DecodePaddingMode::Indifferent;
        let config = GeneralPurposeConfig::new().with_decode_padding_mode(any_padding);
        let decoded = GeneralPurpose::new(&STANDARD, config).decode(data);
        Self::parse(&decoded.map_err(|_| Problem::Invalid)?)
    }

    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        self.bytes + self.items * ITEM_BYTES
    }

    /// The entry at or before a place, on the same line.
    pub fn entry(&self, line: u32, column: u32) -> Option<Entry<'_>> {
        let after = (self.sections).partition_point(|(start, _)| *start <= (line, column));
        let (start, Part { map, ignored }) = &self.sections[after.checked_sub(1)?];
        let (line, column) = from_start(*start, line, column)?;
        let token = map.lookup_token(line, column)?;
        (token.get_dst_line() == line).then_some(())?;
        Some(Entry {
            source: token.get_source()?,
            line: token.get_src_line(),
            column: token.get_src_col(),
            name: token.get_name().filter(|name| !name.is_empty()),
            is_ignored: ignored.contains(&token.get_src_id()),
            is_exact: token.get_dst_col() == column,
            content: map.get_source_contents(token.get_src_id()),
        })
    }

    fn add(&mut self, start: (u32, u32), json: &str, outline: Outline) -> Result<(), Problem> {
        let mappings = outline.mappings.filter(|_| outline.sections.is_none());
        let segments = mappings
            .ok_or(Problem::Invalid)?
            .matches([',', ';'])
            .count();
        let count = |list: &Option<Vec<IgnoredAny>>| list.as_ref().map_or(0, Vec::len);
        // The root is copied into each source's name.
        let per_source = 2 + outline.source_root.map_or(0, |it| it.len() / ITEM_BYTES);
        self.items += SECTION_ITEMS + segments + count(&outline.names);
        self.items += count(&outline.sources) * per_source + count(&outline.sources_content) * 2;
        if self.items > MAX_ITEMS {
            return Err(Problem::TooLarge);
        }
        let map = SourceMap::from_slice(json.as_bytes()).map_err(|_| Problem::Invalid)?;
        let ignored = (map.ignore_list().copied()).chain(outline.ignored.unwrap_or_default());
        let ignored = ignored.filter(|id| *id < map.get_source_count()).collect();
        self.sections.push((start, Part { map, ignored }));
        Ok(())
    }
}

impl Entry<'_> {
    /// The whole line of the source that it is on.
    pub fn source_line(&self) -> Option<&str> {
        self.content?.lines().nth(self.line as usize)
    }
}

fn outline_of(json: &str) -> Result<Outline<'_>, Problem> {
    serde_json::from_str(json).map_err(|_| Problem::Invalid)
}

/// A place, counted from the start of the part that holds it.
pub fn from_start(start: (u32, u32), line: u32, column: u32) -> Option<(u32, u32)> {
    match line.checked_sub(start.0)? {
        0 => Some((0, column.checked_sub(start.1)?)),
        line => Some((line, column)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_section_answers_as_its_map_does_alone(
            mappings in "(([ACEG]A[ACE][AC],){0,4};){0,4}",
            start in (0..3u32, 0..5u32),
            place in (0..5u32, 0..12u32),
        ) {
            let plain = json!({ "version": 3, "sources": ["a.js"], "mappings": mappings });
            let offset = json!({ "line": start.0, "column": start.1 });
            let index = json!({ "version": 3, "sections": [{ "offset": offset, "map": plain }] });
            let find = |map: &serde_json::Value, line, column| {
                let map = Map::parse(map.to_string().as_bytes()).unwrap();
                map.entry(line, column).map(|entry| (entry.line, entry.column))
            };
            let column = place.1 + if place.0 == 0 { start.1 } else { 0 };
            prop_assert_eq!(find(&index, place.0 + start.0, column), find(&plain, place.0, place.1));
        }

        #[test]
        fn no_mappings_cause_a_panic(mappings in "[A-Za-z0-9+/,;]{0,40}", line in 0..4u32, column: u32) {
            let json = json!({ "sources": ["a.js"], "sourcesContent": ["x"], "mappings": mappings });
            if let Ok(map) = Map::parse(json.to_string().as_bytes()) {
                map.entry(line, column).map(|entry| entry.source_line().is_some());
            }
        }
    }
}
