//! Finds the source that a place in a script or a style sheet was made from, and reads console
//! messages in depth. Nothing is fetched, and no debugger is on, until a result needs a place.

mod cache;
mod explain;
mod fetch;
mod load;
mod map;
mod names;
mod objects;
mod paths;
mod problem;
mod resolver;
mod scripts;

use tabwarden_text::clip;
use tokio::time::Instant;

pub use self::explain::{Explained, SourceFrame, SourceStack, explain, unexplained};
use self::paths::{is_library, short_name};
pub use self::resolver::Effort;
use self::resolver::Resolver;
pub use crate::events::StackKind;
use crate::events::{CallFrame, Realm};
use crate::page::Frame;

const MAX_TEXT_CHARS: usize = 300;

/// A place in a script or a style sheet as the browser has it. Both numbers are from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    /// What a relative map is resolved against. For an inline sheet, its document.
    pub url: String,
    /// The URL of its map, if the caller knows that. It may be relative, or a `data:` URL. The
    /// numbers then count from the start of the script or the sheet, and not of its document.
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
pub async fn locate(frame: &Frame, place: &Generated) -> Option<Original> {
    frame.is_shown().then_some(())?;
    let (tab, site) = (frame.tab(), frame.site().ok()?);
    let mut resolver = Resolver::new(tab, Effort::Place).await;
    let (loaded, line, column) = match place.map.as_deref().filter(|map| !map.is_empty()) {
        Some(map) => {
            let loaded = resolver.named(&site, &place.url, map).await.ok()??;
            (loaded, place.line, place.column)
        }
        None => {
            let link = frame.state(|frame| frame.link.clone()).ok()?;
            let realm = Realm {
                key: (link.session()?.into(), frame.document()),
                link,
                tab: tab.id(),
                frame: Some(frame.id.clone()),
                site,
            };
            let wanted = CallFrame {
                url: place.url.clone(),
                line: place.line,
                column: place.column,
                ..CallFrame::default()
            };
            let found = resolver
                .find(&realm, &wanted, Instant::now())
                .await
                .ok()??;
            (found.loaded, found.line, found.column)
        }
    };
    let entry = loaded.map.entry(line, column)?;
    let masker = &tab.pages.masker;
    let masked = |text: &str| clip(&masker.mask(text), MAX_TEXT_CHARS);
    let file = short_name(&masker.mask(entry.source), &loaded.base);
    Some(Original {
        is_library: entry.is_ignored
            || [entry.source, &file, &place.url]
                .into_iter()
                .any(is_library),
        file: masked(&file),
        line: entry.line.saturating_add(1),
        column: entry.column.saturating_add(1),
        name: entry.name.map(masked),
    })
}

/// A source file that the frame's own server has, masked. It is fetched as a map is.
pub async fn served_source(frame: &Frame, url: url::Url) -> Option<String> {
    let site = frame.site().ok()?;
    let is_own = crate::view::origin_of(&site) == crate::view::origin_of(url.as_str());
    (is_own && frame.is_shown()).then_some(())?;
    let fetched = fetch::get(frame.tab(), &site, url).await.ok()?;
    let text = String::from_utf8_lossy(&fetched.answer.body);
    Some(frame.tab().pages.masker.mask(&text))
}
