//! Reading a page, across its frames.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::target::GetTargetInfoParams;
use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::{Permit, cap::PageRead};

use super::refs::{Described, Target, mask_all};
use super::script::{ANSWER_LIMIT, Place, replaced};
use super::{Session, dialog};
use crate::{
    Attributes, Candidate, Choice, Element, Error, Fit, Locator, Matches, Node, Page, Result, Tree,
};

/// Far above real pages, and below what would fill a plugin's memory.
const MOST_NODES: usize = 500_000;
const READ_LIMIT: Duration = Duration::from_secs(30);
/// One stuck frame, such as an advertisement, must not hold up the page.
const FRAME_LIMIT: Duration = Duration::from_secs(3);
/// How often a read starts over on a page that keeps redirecting.
const TRIES: u32 = 5;
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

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

#[derive(Deserialize)]
struct Found {
    invalid: Option<String>,
    total: u32,
    items: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    element: Described,
    fit: u8,
    matched: String,
}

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
        let mut nodes = Vec::new();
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
        nodes: &mut Vec<Node>,
    ) -> Result<String> {
        self.survey_all(place, at.limit).await?;
        let options = json!({ "scope": scope, "detailed": at.detailed, "maxNodes": MOST_NODES.saturating_sub(nodes.len()) });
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
        nodes.reserve(walked.rows.len());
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
            nodes.push(Node {
                depth,
                key,
                role,
                name,
                reference,
                value,
                attributes,
                in_view,
            });

            let Some((_, frame)) = frames.iter().find(|frame| frame.0 == id) else {
                continue;
            };
            let holder = nodes.len() - 1;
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
            nodes.truncate(holder + 1);
            nodes[holder]
                .attributes
                .push(("unreadable".into(), missing));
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

    pub async fn find(
        &mut self,
        permit: &Permit<PageRead>,
        locator: &Locator,
        within: Option<&str>,
        limit: u32,
    ) -> Result<Matches> {
        let tab = self.tab().await?;
        let (place, within) = match within {
            Some(reference) => {
                let target = self.readable_target(permit, reference).await?;
                self.script_on::<Described>(&target, "inspect", (target.id,))
                    .await?;
                (target.place, Some(target.id))
            }
            None => (self.main_place(tab)?, None),
        };
        self.require_reach(permit, &place)?;
        let mut matches = Matches::default();
        let limit = limit.min(5000);
        match self
            .find_in(
                permit,
                &place,
                locator,
                within,
                (limit, ANSWER_LIMIT),
                &mut matches,
            )
            .await
        {
            // A page that is being replaced has nothing to find yet.
            Err(Error::NotReady(_)) => Ok(Matches::default()),
            other => other.map(|()| matches),
        }
    }

    async fn find_in(
        &mut self,
        permit: &Permit<PageRead>,
        place: &Place,
        locator: &Locator,
        within: Option<u32>,
        limits: (u32, Duration),
        matches: &mut Matches,
    ) -> Result<()> {
        let (kind, value, name) = match locator {
            Locator::Css(css) => ("css", css, None),
            Locator::Role { role, name } => ("role", role, name.as_ref()),
            Locator::Label(text) => ("label", text, None),
            Locator::Text(text) => ("text", text, None),
            Locator::Placeholder(text) => ("placeholder", text, None),
            Locator::TestId(id) => ("testId", id, None),
        };
        self.survey_roots(place, limits.1).await?;
        let query = json!({ "kind": kind, "value": value, "name": name, "within": within, "limit": limits.0 });
        let found: Found = self.script(place, "findElements", (query,)).await?;
        if let Some(message) = found.invalid {
            return Err(Error::Invalid(message));
        }
        matches.total += found.total;
        let (masker, wanted) = (self.masker(), name.unwrap_or(value).to_lowercase());
        for Finding {
            element,
            fit,
            matched,
        } in found.items
        {
            // Matching on a secret's letters would let a caller spell it out.
            let masked = masker.mask(&matched);
            if masked != matched && !masked.to_lowercase().contains(wanted.trim()) {
                matches.total -= 1;
                continue;
            }
            let fit = [Fit::Exact, Fit::OtherCase]
                .get(usize::from(fit))
                .copied()
                .unwrap_or(Fit::Part);
            matches.candidates.push(Candidate {
                element: self.element(place, element),
                fit,
            });
        }

        let frames = self.frames_in(place).await?;
        if frames.is_empty() {
            return Ok(());
        }
        let owners: Vec<u32> = frames.iter().map(|frame| frame.0).collect();
        let searched: Vec<u32> = self.script(place, "shownWithin", (owners, within)).await?;
        for (_, frame) in frames.iter().filter(|frame| searched.contains(&frame.0)) {
            if permit.reaches(&self.policy_url(frame)) {
                match Box::pin(self.find_in(
                    permit,
                    frame,
                    locator,
                    None,
                    (limits.0, FRAME_LIMIT),
                    matches,
                ))
                .await
                {
                    Ok(()) | Err(Error::NotReady(_) | Error::Timeout(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    pub async fn inspect(&mut self, permit: &Permit<PageRead>, reference: &str) -> Result<Element> {
        let target = self.readable_target(permit, reference).await?;
        let described = self.script_on(&target, "inspect", (target.id,)).await?;
        Ok(self.element(&target.place, described))
    }

    pub async fn choices(
        &mut self,
        permit: &Permit<PageRead>,
        reference: &str,
    ) -> Result<Vec<Choice>> {
        let target = self.readable_target(permit, reference).await?;
        let mut choices: Vec<Choice> = self.script_on(&target, "choicesOf", (target.id,)).await?;
        mask_all(
            &self.masker(),
            choices
                .iter_mut()
                .flat_map(|choice| [&mut choice.label, &mut choice.value]),
            &mut Vec::new(),
        );
        Ok(choices)
    }

    pub async fn wait_for_change(&mut self, _: &Permit<PageRead>, most: Duration) -> Result<()> {
        let tab = self.tab().await?;
        if let Some(blocked) = dialog::blocking(&self.shared.lock(), tab) {
            return Err(blocked);
        }
        let pause = most.min(LONGEST_PAUSE);
        match self
            .script::<()>(&self.main_place(tab)?, "changed", (pause.as_millis(),))
            .await
        {
            Err(Error::NotReady(_)) => self.await_document().await,
            other => other?,
        }
        Ok(())
    }

    async fn readable_target(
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
