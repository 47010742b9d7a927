//! The browser's CSS domain, which is enabled only while one question is answered.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tabwarden_access::{
    Element, Event, Frame, PAGE_TIMEOUT, Permit, Result, Subscriber, Untyped, cap,
};
use tabwarden_cdp::{Command, css, dom, network, page};

use super::matched::Matched;

/// Enabling loads the sheets that the browser has not kept. A slow one is no sign of a stuck page.
const ENABLE_TIMEOUT: Duration = Duration::from_secs(9);
const MAX_SHEETS: usize = 20_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Header {
    pub style_sheet_id: String,
    frame_id: String,
    #[serde(rename = "sourceURL")]
    pub url: String,
    #[serde(rename = "sourceMapURL")]
    pub map: String,
    /// Whether `url` is only what a comment in the sheet says.
    #[serde(rename = "hasSourceURL")]
    pub is_renamed: bool,
    pub owner_node: Option<i64>,
    /// Whether an HTML parser made its `style` element.
    pub is_inline: bool,
    /// Whether a script has changed its rules.
    pub is_mutable: bool,
    pub is_constructed: bool,
    pub start_line: f64,
    pub start_column: f64,
}

/// Guards the headers that have come since the domain was enabled. None while it is not.
#[derive(Default)]
struct Headers(Mutex<Option<Vec<Arc<Header>>>>);

impl Subscriber for Headers {
    fn on_event(&self, event: &Event) {
        if let Event::StyleSheetAdded { header } = event
            && let Some(headers) = &mut *self.0.lock()
            && headers.len() < MAX_SHEETS
        {
            headers.extend(Header::deserialize(header).ok().map(Arc::new));
        }
    }
}

/// An element that holds or links a style sheet.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Owner {
    pub backend_node_id: i64,
    pub local_name: String,
    /// Each name is followed by its value.
    pub attributes: Vec<String>,
}

impl Owner {
    pub fn attribute(&self, wanted: &str) -> Option<&str> {
        let mut pairs = self.attributes.as_chunks::<2>().0.iter();
        pairs
            .find(|[name, _]| name == wanted)
            .map(|[_, value]| value.as_str())
    }
}

/// The style sheets of one frame's process.
pub struct Sheets<'a> {
    pub frame: Frame,
    permit: &'a Permit<cap::Inspect>,
    headers: Arc<Headers>,
}

impl<'a> Sheets<'a> {
    pub async fn open(permit: &'a Permit<cap::Inspect>, frame: &Frame) -> Result<Self> {
        let sheets = Self {
            frame: frame.clone(),
            permit,
            headers: permit.state(),
        };
        // It is still on if the last document went away under a question, and then would list nothing.
        sheets.run(css::DisableParams {}).await?;
        *sheets.headers.0.lock() = Some(Vec::new());
        sheets.run(dom::EnableParams {}).await?;
        let enabling = frame.send::<IgnoredAny>(ENABLE_TIMEOUT, css::EnableParams {});
        enabling.await?;
        sheets
            .run(dom::GetDocumentParams { depth: Some(0) })
            .await?;
        Ok(sheets)
    }

    pub async fn matched(&self, element: &Element) -> Result<Matched> {
        let object = self.frame.node("inspectedNode", element.id).await?;
        let object = object.ok_or_else(|| element.stale())?;
        let node = dom::RequestNodeParams::new(object.clone());
        let node: dom::RequestNodeReturns = self.frame.send(PAGE_TIMEOUT, node).await?;
        self.release(object).await;
        let matched = css::GetMatchedStylesForNodeParams::new(node.node_id);
        self.frame.send(PAGE_TIMEOUT, matched).await
    }

    pub fn find(&self, is_wanted: impl Fn(&Header) -> bool) -> Option<Arc<Header>> {
        let headers = self.headers.0.lock();
        headers.iter().flatten().find(|it| is_wanted(it)).cloned()
    }

    /// Whether the policy lets this call see the site that it came from.
    pub async fn is_shown(&self, header: &Header) -> bool {
        if !header.is_renamed {
            return header.is_inline || header.url.is_empty() || self.permit.may_show(&header.url);
        }
        if self.owner(header).await.local_name == "style" {
            return true;
        }
        // It may have come from any of the addresses that the frame has loaded a sheet from.
        let Some(resources) = self.resources(header).await else {
            return false;
        };
        let resources = resources["resources"].as_array().into_iter().flatten();
        resources
            .filter(|it| it["type"] == "Stylesheet")
            .all(|it| (self.permit).may_show(it["url"].as_str().unwrap_or_default()))
    }

    pub async fn owner(&self, header: &Header) -> Owner {
        match header.owner_node {
            Some(node) => self.describe(json!({ "backendNodeId": node })).await,
            None => Owner::default(),
        }
    }

    /// The sheet of the `style` element with this id in the page script.
    pub async fn of_element(&self, id: u32) -> Option<Arc<Header>> {
        let object = self.frame.node("inspectedNode", id).await.ok()??;
        let owner = self.describe(json!({ "objectId": object })).await;
        self.release(object).await;
        self.find(|header| header.owner_node == Some(owner.backend_node_id))
    }

    /// The text that the browser's positions are in. It writes that anew for a `style` element or a
    /// constructed sheet whose rules a script has changed.
    pub async fn text(&self, header: &Header) -> Option<String> {
        let text = css::GetStyleSheetTextParams::new(header.style_sheet_id.clone());
        self.string(text, "text").await
    }

    /// The file at its URL as that was loaded, which for a `style` element is its document.
    pub async fn file(&self, header: &Header) -> Option<String> {
        if header.is_inline {
            // A document's request has the id of its loader.
            let resources = self.resources(header).await?;
            let loader = resources["frame"]["loaderId"].as_str()?.to_owned();
            let body = network::GetResponseBodyParams::new(loader);
            if let Some(body) = self.string(body, "body").await {
                return Some(body);
            }
        }
        let content = page::GetResourceContentParams::new(header.frame_id.clone(), &header.url);
        self.string(content, "content").await
    }

    /// A `srcdoc` frame's sheets have the URL of the page around it, and this is then `about:srcdoc`.
    pub async fn document_url(&self, header: &Header) -> Option<String> {
        Some(
            self.resources(header).await?["frame"]["url"]
                .as_str()?
                .into(),
        )
    }

    async fn resources(&self, header: &Header) -> Option<Value> {
        let tree = Untyped::new("Page.getResourceTree", json!({}));
        let mut tree: Value = self.frame.send(PAGE_TIMEOUT, tree).await.ok()?;
        let mut pending = vec![tree["frameTree"].take()];
        while let Some(mut next) = pending.pop() {
            if next["frame"]["id"] == *header.frame_id {
                return Some(next);
            }
            if let Some(Value::Array(children)) = next.get_mut("childFrames") {
                pending.append(children);
            }
        }
        None
    }

    async fn string(&self, command: impl Command, field: &str) -> Option<String> {
        let mut answer: Value = self.frame.send(PAGE_TIMEOUT, command).await.ok()?;
        let is_text = answer["base64Encoded"] != true;
        (String::deserialize(answer.get_mut(field)?.take()).ok()).filter(|_| is_text)
    }

    async fn describe(&self, node: Value) -> Owner {
        let describe = Untyped::new("DOM.describeNode", node);
        let answer = self.frame.send::<Value>(PAGE_TIMEOUT, describe).await;
        Owner::deserialize(&answer.unwrap_or_default()["node"]).unwrap_or_default()
    }

    async fn release(&self, object: String) {
        let release = Untyped::new("Runtime.releaseObject", json!({ "objectId": object }));
        _ = self.run(release).await;
    }

    async fn run(&self, command: impl Command) -> Result<()> {
        let sending = self.frame.send::<IgnoredAny>(PAGE_TIMEOUT, command);
        sending.await.map(drop)
    }
}

impl Drop for Sheets<'_> {
    fn drop(&mut self) {
        *self.headers.0.lock() = None;
        let frame = self.frame.clone();
        self.frame.tab().finish_later(async move {
            let styles = frame.send::<IgnoredAny>(PAGE_TIMEOUT, css::DisableParams {});
            let nodes = frame.send::<IgnoredAny>(PAGE_TIMEOUT, dom::DisableParams {});
            _ = futures::future::join(styles, nodes).await;
        });
    }
}
