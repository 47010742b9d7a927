//! The scripts that the browser lists while a debugger is on.

use serde::Deserialize;

use crate::cdp::CdpEvent;
use crate::events::{Event, MapLink, ParsedScript};
use crate::page::targets::Route;

const MAX_URL_BYTES: usize = 2000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    script_id: String,
    url: String,
    embedder_name: String,
    hash: String,
    length: usize,
    start_line: u32,
    start_column: u32,
    end_line: u32,
    end_column: u32,
    #[serde(rename = "hasSourceURL")]
    has_source_url: bool,
    #[serde(rename = "sourceMapURL")]
    source_map_url: String,
}

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    let fields: Fields = event.parse()?;
    let within = |url: String| Some(url).filter(|url| url.len() <= MAX_URL_BYTES);
    let map = match fields.source_map_url {
        url if url.is_empty() => None,
        url if url.starts_with("data:") => Some(MapLink::Inline),
        url => within(url).map(MapLink::Url),
    };
    (map.is_some() || !fields.url.is_empty()).then_some(())?;
    route
        .pages
        .emit(&Event::ScriptParsed(Box::new(ParsedScript {
            session: route.link.session()?.into(),
            id: fields.script_id,
            url: within(fields.url).unwrap_or_default(),
            address: within(fields.embedder_name).unwrap_or_default(),
            hash: fields.hash,
            length: fields.length,
            // The frames of a script with a name of its own count from its start, and not its document's.
            start: match fields.has_source_url {
                true => (0, 0),
                false => (fields.start_line, fields.start_column),
            },
            end: (fields.end_line, fields.end_column),
            map,
        })));
    None
}
