//! Reading a page, across its frames.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Permit, Result, Tab, cap};

use super::FRAME_TIMEOUT;
use super::nodes::{Node, Nodes, Tree};
use crate::bindings::wit::types::Attributes;

/// Far above real pages, and below what would fill a plugin's memory.
const MAX_NODES: usize = 500_000;
const READ_TIMEOUT: Duration = Duration::from_secs(30);
/// How often a read starts over on a page that keeps redirecting.
const MAX_TRIES: u32 = 5;

/// What `readPage` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rows {
    title: String,
    too_large: Option<String>,
    #[serde(default)]
    rows: Vec<Row>,
    /// For each element that holds a frame, what the frame cannot tell of how it is shown.
    #[serde(default)]
    embeddings: HashMap<u32, Value>,
    #[serde(default)]
    is_partial: bool,
}

/// Depth, id, role, name, flags, value, attributes and source.
#[derive(Deserialize)]
struct Row(
    u32,
    u32,
    String,
    String,
    u8,
    #[serde(default)] Option<String>,
    #[serde(default)] Option<Attributes>,
    #[serde(default)] Option<String>,
);

const CONTROL: u8 = 1;
const IN_VIEW: u8 = 2;

/// Where a frame's rows go in the whole tree.
#[derive(Clone, Copy)]
struct Splice<'a> {
    embedding: Option<&'a Value>,
    depth: u32,
    in_view: bool,
    timeout: Duration,
}

struct Walk {
    detailed: bool,
    nodes: Nodes,
    sites: BTreeMap<u64, String>,
    is_partial: bool,
}

pub async fn read(
    permit: &Permit<cap::PageRead>,
    scope: Option<&str>,
    detailed: bool,
) -> Result<Tree> {
    let mut tries = 1;
    loop {
        let tab = permit.tab().await?;
        match read_once(&tab, scope, detailed).await {
            Err(Error::NotReady(_)) if tries < MAX_TRIES => tab.wait_for_document().await,
            other => return other,
        }
        tries += 1;
    }
}

async fn read_once(tab: &Tab, scope: Option<&str>, detailed: bool) -> Result<Tree> {
    let main = tab.main_frame()?;
    let scope = scope.map(|reference| tab.element(reference)).transpose()?;
    let frame = scope.as_ref().map_or(&main, |scope| &scope.frame);
    let mut walk = Walk {
        detailed,
        nodes: Nodes::default(),
        sites: BTreeMap::new(),
        is_partial: false,
    };
    let top = Splice {
        embedding: None,
        depth: 0,
        in_view: true,
        timeout: PAGE_TIMEOUT,
    };
    let title = match (
        walk.add(frame, scope.as_ref().map(|scope| scope.id), top)
            .await,
        &scope,
    ) {
        (Err(Error::Stale(why)), Some(scope)) => return Err(scope.stale_because(&why)),
        (title, _) => title?,
    };
    let mut page = tab.page_info((*frame == main).then_some(title)).await?;
    page.document = main.document();
    Ok(Tree {
        tab: tab.id(),
        page,
        nodes: walk.nodes,
        sites: walk.sites,
        is_partial: walk.is_partial,
    })
}

/// Results drop invisible characters anyway. Here that keeps them from using up a budget or foiling a search.
fn visible(text: String) -> String {
    match tabwarden_text::without_invisible(&text) {
        Cow::Owned(visible) => visible,
        Cow::Borrowed(_) => text,
    }
}

impl Walk {
    /// Appends a frame's nodes, with those of the frames inside it, and returns its title.
    async fn add(&mut self, frame: &Frame, scope: Option<u32>, at: Splice<'_>) -> Result<String> {
        frame.find_roots_and_listeners(at.timeout).await?;
        self.sites.insert(frame.document(), frame.site()?);
        let max_nodes = MAX_NODES.saturating_sub(self.nodes.count());
        let options = json!({
            "scope": scope,
            "detailed": self.detailed,
            "maxNodes": max_nodes,
            "embedding": at.embedding,
        });
        let Rows {
            title,
            too_large,
            rows,
            embeddings,
            is_partial,
        } = frame
            .call_within(READ_TIMEOUT, "readPage", (options,))
            .await?;
        if let Some(why) = too_large {
            return Err(Error::Failed(format!(
                "The page is too large to read at once: {why}. Read a part of it, with css or ref."
            )));
        }
        self.is_partial |= is_partial;
        let children = frame.children().await?;
        for Row(depth, id, role, name, flags, value, attributes, source) in rows {
            let mut node = Node {
                depth: at.depth + depth,
                key: if id == 0 {
                    0
                } else {
                    frame.document() << 32 | u64::from(id)
                },
                role,
                name: visible(name),
                reference: (flags & CONTROL != 0).then(|| frame.mint(id)),
                value: value.map(visible),
                attributes: attributes.unwrap_or_default(),
                in_view: at.in_view && flags & IN_VIEW != 0,
                document: frame.document(),
                traits: flags,
                source,
            };
            let before = self.nodes.end();
            self.nodes.push(&node);
            let Some((_, child)) = children.iter().find(|child| child.0 == id) else {
                continue;
            };
            let inside = Splice {
                embedding: embeddings.get(&id),
                depth: node.depth + 1,
                in_view: node.in_view,
                timeout: FRAME_TIMEOUT,
            };
            let missing = match child.is_shown() {
                false => "the policy withholds this site".to_owned(),
                true => match Box::pin(self.add(child, None, inside)).await {
                    Ok(_) => continue,
                    Err(error @ (Error::DialogOpen(_) | Error::Refused(_))) => return Err(error),
                    Err(Error::NotReady(_)) => "it is still loading".to_owned(),
                    Err(Error::Timeout(_)) => "it does not answer".to_owned(),
                    Err(error) => error.to_string(),
                },
            };
            self.nodes.truncate(before);
            node.attributes.push(("unreadable".into(), missing));
            self.nodes.push(&node);
        }
        Ok(title)
    }
}
