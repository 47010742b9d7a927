//! Prints a tab to PDF.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::io;
use tabwarden_cdp::page::PrintToPdfParams;
use tabwarden_policy::Masker;

use crate::cdp::{CdpEvent, Link, Untyped};
use crate::error::{Error, Result};
use crate::page::track::Tap;
use crate::page::{PAGE_TIMEOUT, Tab};
use crate::view::View;

const MAX_BYTES: usize = 64 << 20;
const READ_BYTES: i64 = 1 << 20;
const PRINT_TIMEOUT: Duration = Duration::from_secs(45);

/// Collects every site that a tab holds, since printing runs the page's script and loads its lazy frames.
struct SiteWatch {
    tab: Tab,
    /// Guards the sites so far.
    sites: Mutex<BTreeSet<String>>,
}

/// Dropping it frees the browser's copy.
struct Stream(Link, String);

#[derive(Deserialize)]
struct Printed {
    stream: String,
}

/// Each frame has to be admitted by the tab's view and by `also`.
pub async fn print(tab: &Tab, also: &dyn View) -> Result<Vec<u8>> {
    tab.main_frame()?.require_loaded()?;
    let watch = Arc::new(SiteWatch {
        tab: tab.clone(),
        sites: Mutex::default(),
    });
    let _tapped = tab.pages.tap(watch.clone());
    let check = async || {
        let mut sites = tab.sites()?;
        sites.extend(watch.sites.lock().iter().cloned());
        for site in &sites {
            tab.view.admit(site)?;
            also.admit(site)?;
        }
        require_no_secret(tab).await
    };
    tab.require_no_dialog()?;
    check().await?;
    let link = tab.link()?;
    let printing = link.ask(PrintToPdfParams {
        print_background: Some(true),
        prefer_css_page_size: Some(true),
        transfer_mode: Some("ReturnAsStream".into()),
        // Tags would add text that the page does not show.
        generate_tagged_pdf: Some(false),
    });
    let printed: Printed = tab.wait(PRINT_TIMEOUT, printing).await?;
    let stream = Stream(link, printed.stream);
    check().await?;
    read(tab, &stream).await
}

async fn read(tab: &Tab, Stream(link, handle): &Stream) -> Result<Vec<u8>> {
    let mut pdf = Vec::new();
    loop {
        let read = io::ReadParams {
            size: Some(READ_BYTES),
            ..io::ReadParams::new(handle.clone())
        };
        let part = tab.wait(PAGE_TIMEOUT, link.call(read)).await?;
        match part.base64_encoded {
            Some(true) => (BASE64_STANDARD.decode_vec(part.data, &mut pdf))
                .map_err(|error| Error::Failed(format!("The PDF could not be read: {error}.")))?,
            _ => pdf.extend(part.data.bytes()),
        }
        if pdf.len() > MAX_BYTES {
            return Err(Error::Invalid(format!(
                "The PDF is over the limit of {} MiB. Print a shorter page.",
                MAX_BYTES >> 20
            )));
        }
        if part.eof {
            return Ok(pdf);
        }
    }
}

/// A PDF holds the page's text and links in a form that cannot be masked.
async fn require_no_secret(tab: &Tab) -> Result<()> {
    let masker = tab.pages.masker.current();
    if masker.is_empty() {
        return Ok(());
    }
    let processes: HashMap<_, _> = tab.state(|tab| {
        let links = tab.frames.values().map(|frame| frame.link.clone());
        links
            .map(|link| (link.session().map(String::from), link))
            .collect()
    })?;
    for link in processes.values() {
        let capture = Untyped::new(
            "DOMSnapshot.captureSnapshot",
            json!({ "computedStyles": [] }),
        );
        let snapshot: Snapshot = tab.wait(PAGE_TIMEOUT, link.ask(capture)).await?;
        if snapshot.shows_secret(&masker) {
            return Err(Error::Invalid(
                "The page has a secret or a typed password in its text, title or links, and a PDF cannot be masked. Print it when that is gone.".into(),
            ));
        }
    }
    Ok(())
}

/// The DOM as CDP's `DOMSnapshot` has it. A number stands for one of `strings`, and -1 for none.
#[derive(Deserialize)]
struct Snapshot {
    documents: Vec<Document>,
    strings: Vec<String>,
}

#[derive(Deserialize)]
struct Document {
    title: i64,
    #[serde(rename = "documentURL")]
    url: i64,
    nodes: Nodes,
    layout: Layout,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Nodes {
    parent_index: Vec<i64>,
    node_name: Vec<i64>,
    node_value: Vec<i64>,
    /// Names and values in turn.
    attributes: Vec<Vec<i64>>,
    input_value: Sparse,
    text_value: Sparse,
}

#[derive(Default, Deserialize)]
struct Sparse {
    index: Vec<usize>,
    value: Vec<i64>,
}

#[derive(Deserialize)]
struct Layout {
    text: Vec<i64>,
}

fn at<T>(list: &[T], index: i64) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

impl Snapshot {
    /// Hidden text counts too, since a style sheet for print may show it.
    fn shows_secret(&self, masker: &Masker) -> bool {
        let text = |index: &i64| at(&self.strings, *index).map_or("", String::as_str);
        self.documents.iter().any(
            |Document {
                 title,
                 url,
                 nodes,
                 layout,
             }| {
                let attributes = |node: usize| {
                    let pairs = nodes
                        .attributes
                        .get(node)
                        .into_iter()
                        .flat_map(|it| it.chunks_exact(2));
                    pairs.map(|pair| (text(&pair[0]), text(&pair[1])))
                };
                let mut texts = vec![text(title), text(url)];
                texts.extend(nodes.text_value.value.iter().map(text));
                for (node, value) in nodes.input_value.index.iter().zip(&nodes.input_value.value) {
                    let is_unseen = |(name, kind): (&str, &str)| {
                        name == "type" && matches!(&*kind.to_lowercase(), "password" | "hidden")
                    };
                    texts.extend((!attributes(*node).any(is_unseen)).then(|| text(value)));
                }
                for (node, (value, parent)) in
                    nodes.node_value.iter().zip(&nodes.parent_index).enumerate()
                {
                    let is_code = at(&nodes.node_name, *parent)
                        .is_some_and(|name| matches!(text(name), "SCRIPT" | "STYLE"));
                    texts.extend((!is_code).then(|| text(value)));
                    let printed = attributes(node)
                        .filter(|(name, _)| matches!(*name, "href" | "alt" | "placeholder"));
                    texts.extend(printed.map(|(_, value)| value));
                }
                let drawn: String = layout.text.iter().map(text).collect();
                masker.matches(&texts.join("\0")) || masker.matches(&drawn)
            },
        )
    }
}

impl Tap for SiteWatch {
    fn on_message(&self, from: Option<(u32, &Link)>, event: &CdpEvent<'_>) -> Option<()> {
        from.filter(|(tab, _)| *tab == self.tab.id && matches!(event.domain(), "Page" | "Target"))?;
        let sites = self.tab.sites().ok()?;
        self.sites.lock().extend(sites);
        None
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.0.fire(io::CloseParams::new(self.1.clone()));
    }
}
