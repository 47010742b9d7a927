//! Reading a page, across its frames.

use std::sync::Arc;
use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::browser_protocol::target::GetTargetInfoParams;
use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::cap::PageRead;

use super::Session;
use super::refs::{Target, mask_all};
use super::script::{ANSWER_LIMIT, Place, replaced};
use crate::{Attributes, Error, Node, Nodes, Page, Result, Tree};

/// Far above real pages, and below what would fill a plugin's memory.
const MOST_NODES: usize = 500_000;
const READ_LIMIT: Duration = Duration::from_secs(30);
/// One stuck frame, such as an advertisement, must not hold up the page.
pub const FRAME_LIMIT: Duration = Duration::from_secs(3);
/// How often a read starts over on a page that keeps redirecting.
const TRIES: u32 = 5;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Walked {
    title: String,
    too_large: Option<String>,
    #[serde(default)]
    rows: Vec<Row>,
}

/// Depth, id, role, name, flags, value and attributes.
#[derive(Deserialize)]
struct Row(
    u32,
    u32,
    String,
    String,
    u8,
    #[serde(default)] Option<String>,
    #[serde(default)] Option<Attributes>,
);

const CONTROL: u8 = 1;
const IN_VIEW: u8 = 2;

/// Where a frame's rows go in the whole tree.
#[derive(Clone, Copy)]
struct Splice {
    depth: u32,
    in_view: bool,
    detailed: bool,
    limit: Duration,
}

impl Session {
    pub async fn current(&mut self, _: &Permit<PageRead>) -> Result<Page> {
        let tab = self.tab().await?;
        let place = self.main_place(tab)?;
        Ok(self.page(&place, self.title(&place).await))
    }

    /// The page knows best, and the browser answers when the page cannot.
    pub(super) async fn title(&self, place: &Place) -> String {
        if let Ok(Walked { title, .. }) = self
            .script_within(place, Duration::from_millis(500), "pageFacts", [(); 0])
            .await
        {
            return title;
        }
        let Some(context) = &self.context else {
            return String::new();
        };
        let info = context
            .instance
            .root()
            .call(GetTargetInfoParams {
                target_id: Some(place.frame.clone().into()),
            })
            .await;
        info.map(|info| info.target_info.title).unwrap_or_default()
    }

    pub(super) fn page(&self, place: &Place, title: String) -> Page {
        let mut state = self.shared.lock();
        let url = state
            .tab(place.tab)
            .map(|tab| tab.url().to_owned())
            .unwrap_or_default();
        // A form that is sent by GET puts its password in the query.
        let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        let url = [state.masker.mask(path), state.request_masker.mask(query)].concat();
        Page {
            title: state.masker.mask(&title).into(),
            url,
            document: place.document,
        }
    }

    pub async fn read(
        &mut self,
        permit: &Permit<PageRead>,
        scope: Option<&str>,
        detailed: bool,
    ) -> Result<Tree> {
        let mut tries = 1;
        loop {
            match self.read_once(permit, scope, detailed).await {
                Err(Error::NotReady(_)) if tries < TRIES => self.await_document().await,
                other => return other,
            }
            tries += 1;
        }
    }

    async fn read_once(
        &mut self,
        permit: &Permit<PageRead>,
        scope: Option<&str>,
        detailed: bool,
    ) -> Result<Tree> {
        let tab = self.tab().await?;
        let main = self.main_place(tab)?;
        let scope = match scope {
            Some(reference) => Some(self.readable_target(permit, reference).await?),
            None => None,
        };
        let place = scope.as_ref().map_or(&main, |scope| &scope.place);
        self.require_reach(permit, place)?;
        let mut nodes = Nodes::default();
        let splice = Splice {
            depth: 0,
            in_view: true,
            detailed,
            limit: ANSWER_LIMIT,
        };
        let title = match (
            self.walk(
                permit,
                place,
                scope.as_ref().map(|scope| scope.id),
                splice,
                &mut nodes,
            )
            .await,
            &scope,
        ) {
            (Err(Error::Stale(_)), Some(scope)) => return Err(scope.stale()),
            (Ok(_), _) if *place != main => self.title(&main).await,
            (title, _) => title?,
        };
        let tree = Tree {
            page: self.page(&main, title),
            nodes: Arc::new(nodes),
        };
        if scope.is_none() && !detailed {
            self.last_read = Some((tab, tree.clone()));
        }
        Ok(tree)
    }

    /// Appends a frame's nodes, with those of the frames inside it, and gives its title.
    async fn walk(
        &mut self,
        permit: &Permit<PageRead>,
        place: &Place,
        scope: Option<u32>,
        at: Splice,
        nodes: &mut Nodes,
    ) -> Result<String> {
        self.survey_all(place, at.limit).await?;
        let options = json!({ "scope": scope, "detailed": at.detailed, "maxNodes": MOST_NODES.saturating_sub(nodes.count()) });
        let walked: Walked = self
            .script_within(place, READ_LIMIT, "readPage", (options,))
            .await?;
        if let Some(why) = walked.too_large {
            return Err(Error::Failed(format!(
                "The page is too large to read at once: {why}. Read a part of it, with css or ref."
            )));
        }
        let frames = self.frames_in(place).await?;
        let masker = self.masker();
        for Row(depth, id, role, mut name, flags, mut value, attributes) in walked.rows {
            let mut attributes = attributes.unwrap_or_default();
            mask_all(
                &masker,
                std::iter::once(&mut name).chain(&mut value),
                &mut attributes,
            );
            let (depth, in_view) = (at.depth + depth, at.in_view && flags & IN_VIEW != 0);
            let key = if id == 0 {
                0
            } else {
                place.document << 32 | u64::from(id)
            };
            let reference = (flags & CONTROL != 0).then(|| self.refs.mint(place.document, id));
            let mut node = Node {
                depth,
                key,
                role,
                name,
                reference,
                value,
                attributes,
                in_view,
            };
            let before = nodes.end();
            nodes.push(&node);

            let Some((_, frame)) = frames.iter().find(|frame| frame.0 == id) else {
                continue;
            };
            let inside = Splice {
                depth: depth + 1,
                in_view,
                limit: FRAME_LIMIT,
                ..at
            };
            let missing = if permit.reaches(&self.policy_url(frame)) {
                match Box::pin(self.walk(permit, frame, None, inside, nodes)).await {
                    Ok(_) => continue,
                    Err(error @ Error::DialogOpen(_)) => return Err(error),
                    Err(Error::NotReady(_)) => "it is still loading".to_owned(),
                    Err(Error::Timeout(_)) => "it does not answer".to_owned(),
                    Err(error) => error.to_string(),
                }
            } else {
                "the policy withholds this site".to_owned()
            };
            nodes.truncate(before);
            node.attributes.push(("unreadable".into(), missing));
            nodes.push(&node);
        }
        Ok(walked.title)
    }

    pub fn remember(&mut self, _: &Permit<PageRead>) {
        if let Some((tab, tree)) = self.last_read.take()
            && let Some(tab) = self.shared.lock().tab(tab)
        {
            tab.remembered = Some(tree);
        }
    }

    pub fn remembered(&mut self, permit: &Permit<PageRead>) -> Option<Tree> {
        let tree = self.shared.lock().current_tab()?.remembered.clone();
        tree.filter(|tree| permit.reaches(&tree.page.url))
    }

    pub fn pin(&mut self, _: &Permit<PageRead>, key: u64) -> Result<String> {
        let (document, id) = (key >> 32, key as u32);
        let known = self.shared.lock().last_document;
        if id == 0 || !(1..=known).contains(&document) {
            return Err(Error::Invalid(
                "Only the key of an element in a tree of this session can be pinned.".into(),
            ));
        }
        Ok(self.refs.mint(document, id))
    }

    pub(super) async fn readable_target(
        &mut self,
        permit: &Permit<PageRead>,
        reference: &str,
    ) -> Result<Target> {
        let target = self.target(reference).await?;
        self.require_reach(permit, &target.place)?;
        Ok(target)
    }

    /// The permit was issued for the page as it was, and a frame or a redirect can lead elsewhere.
    pub(super) fn require_reach<C>(&self, permit: &Permit<C>, place: &Place) -> Result<()> {
        self.shared
            .lock()
            .frame(place.tab, &place.frame)
            .ok_or_else(replaced)?;
        let url = self.policy_url(place);
        if permit.reaches(&url) {
            return Ok(());
        }
        let origin = url::Url::parse(&url).map_or(url, |url| url.origin().ascii_serialization());
        Err(Error::Failed(format!(
            "The policy's [[sites]] entry for {origin} withholds this from the call, so nothing was read there."
        )))
    }
}
