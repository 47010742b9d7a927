//! A handle on one document of one frame. Each use checks the frame's site and masks the answer.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use tabwarden_cdp::Command;
use tabwarden_cdp::dom::GetFrameOwnerParams;
use tabwarden_cdp::page::CreateIsolatedWorldParams;
use tabwarden_cdp::runtime::{
    CallFunctionOnParams, CompileScriptParams, EvaluateParams, ExecutionContextId,
};

use super::remote_value::{Evaluated, Thrown};
use super::state::FrameState;
use super::survey;
use super::tab::{PAGE_TIMEOUT, Tab, check_domain};
use super::world::{WORLD_NAME, World, installer, value};
use crate::cdp::{self, CdpError};
use crate::error::{Error, Result};

/// Each costs a command. Any more are taken up by the next snapshot.
const MAX_NEW_LISTENERS: usize = 2000;

#[derive(Clone)]
pub struct Frame {
    pub(crate) tab: Tab,
    pub(crate) id: String,
    pub(crate) document: u64,
}

/// An element that a ref names.
#[derive(Clone)]
pub struct Element {
    pub frame: Frame,
    /// The page script's id.
    pub id: u32,
    pub reference: String,
}

/// CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// What `call` in `page/index.js` returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Ok(T),
    Stale(String),
    NotReady(String),
    Obstructed(String),
    Invalid(String),
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

impl Frame {
    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    /// Differs for each document that the session loads.
    pub fn document(&self) -> u64 {
        self.document
    }

    /// The URL by which the policy judges it.
    pub fn site(&self) -> Result<String> {
        self.tab.state(|tab| tab.site_of(&self.id))
    }

    /// Whether its document is still there.
    pub fn is_current(&self) -> bool {
        self.state(|_| ()).is_ok()
    }

    /// False if the policy withholds its site. Using it would then end the call in a refusal.
    pub fn is_shown(&self) -> bool {
        self.site().is_ok_and(|site| self.tab.view.shows(&site))
    }

    /// The ref of one of its elements.
    pub fn mint(&self, id: u32) -> String {
        self.tab.pages.refs.lock().mint(self.document, id)
    }

    /// Calls one of the page script's `methods`. `arguments` is a tuple.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        self.call_within(PAGE_TIMEOUT, method, arguments).await
    }

    pub async fn call_within<T: DeserializeOwned>(
        &self,
        timeout: Duration,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        let world = self.world(timeout).await?;
        let calling = world.link.ask(world.method(method, arguments));
        let evaluated: Evaluated = self.tab.wait(timeout, calling).await?;
        let masker = &self.tab.pages.masker;
        let broken = |why: String| {
            Error::Failed(format!(
                "The page could not be inspected ({method}: {}). Reload it and try again.",
                masker.mask(&why)
            ))
        };
        let Value::String(json) = evaluated.result.value else {
            let thrown = evaluated.exception_details;
            return Err(broken(
                thrown.map(|thrown| thrown.message()).unwrap_or_default(),
            ));
        };
        match masker
            .parse(&cdp::repair(&json))
            .map_err(|error| broken(error.to_string()))?
        {
            Reply::Ok(value) => Ok(value),
            Reply::Stale(text) => Err(Error::Stale(text)),
            Reply::NotReady(clause) => Err(Error::NotReady(clause)),
            Reply::Obstructed(clause) => Err(Error::Obstructed(clause)),
            Reply::Invalid(message) => Err(Error::Invalid(message)),
        }
    }

    /// Sends a command to the frame's process, and returns the masked answer.
    pub async fn send<T: DeserializeOwned>(
        &self,
        timeout: Duration,
        command: impl Command,
    ) -> Result<T> {
        self.admit()?;
        let link = self.state(|frame| frame.link.clone())?;
        check_domain(&command);
        let method = command.identifier().into();
        let answer: Box<RawValue> = self.tab.wait(timeout, link.ask(command)).await?;
        let parsed = self.tab.pages.masker.parse(answer.get());
        Ok(parsed.map_err(|source| CdpError::Unreadable { method, source })?)
    }

    /// Compiles a script and never runs it. Returns its syntax error, if any.
    pub async fn compile(&self, source: &str) -> Result<Option<Thrown>> {
        let compiled: Evaluated = self
            .send(PAGE_TIMEOUT, CompileScriptParams::new(source, "", false))
            .await?;
        Ok(compiled.exception_details)
    }

    /// Ends an action that will not be waited for.
    pub fn end_action(&self) {
        if let Ok(Some(world)) = self.state(|frame| frame.world.clone()) {
            world.link.fire(world.method("endAction", [(); 0]));
        }
    }

    /// The browser's handle on the node that one of the `nodeFunctions` returns for an id.
    pub async fn node(&self, function: &'static str, id: u32) -> Result<Option<String>> {
        let world = self.world(PAGE_TIMEOUT).await?;
        let call: CallFunctionOnParams = world.function(function, vec![value(id)]);
        let node: Evaluated = self.tab.wait(PAGE_TIMEOUT, world.link.ask(call)).await?;
        Ok(node.result.object_id)
    }

    /// The types of event that the page listens for on that node itself. None if there is no node.
    pub async fn listened_events(
        &self,
        function: &'static str,
        id: u32,
    ) -> Result<Option<Vec<String>>> {
        let world = self.world(PAGE_TIMEOUT).await?;
        let asking = survey::listened_events(&world, function, id);
        self.tab.wait(PAGE_TIMEOUT, asking).await
    }

    /// Lets the page script see into closed shadow roots.
    pub async fn find_closed_roots(&self, timeout: Duration) -> Result<()> {
        self.sweep_refs(timeout).await?;
        let world = self.world(timeout).await?;
        self.tab
            .wait(timeout, survey::adopt_closed_roots(&world))
            .await
    }

    /// Does the same, and tells it which elements listen for clicks.
    pub async fn find_roots_and_listeners(&self, timeout: Duration) -> Result<()> {
        let (world, document) = self.document_handle(timeout).await?;
        let both = futures::future::try_join(
            survey::adopt_closed_roots(&world),
            survey::clickable_nodes(&world, document),
        );
        let ((), mut new) = self.tab.wait(timeout, both).await?;
        self.sweep_refs(timeout).await?;
        let refs = &self.tab.pages.refs;
        {
            let mut refs = refs.lock();
            let known = &mut refs.document(self.document).listeners;
            known.retain(|node| new.binary_search(node).is_ok());
            new.retain(|node| !known.contains(node));
        }
        if new.is_empty() {
            return Ok(());
        }
        // The answer covers the frames inside too. A handle made here on one of their
        // nodes would give it this frame's prototypes, and break the script there.
        for frame in self.child_frames(|frame| frame.link.session() == world.link.session())? {
            let Ok(theirs) = frame.unrestricted().clickable_nodes(timeout).await else {
                return Ok(());
            };
            new.retain(|node| theirs.binary_search(node).is_err());
            refs.lock().document(self.document).listeners.extend(theirs);
        }
        new.truncate(MAX_NEW_LISTENERS);
        refs.lock().document(self.document).listeners.extend(&new);
        let resolving = async { Ok(world.resolve(&new).await) };
        let elements = self.tab.wait(timeout, resolving).await?;
        world.link.fire(world.function("markListeners", elements));
        world.release();
        Ok(())
    }

    /// The frames directly inside it, each with the id of the element that holds it.
    pub async fn children(&self) -> Result<Vec<(u32, Frame)>> {
        let mut frames = Vec::new();
        for child in self.child_frames(|_| true)? {
            let owner = match child.state(|frame| frame.owner) {
                Ok(Some(owner)) => Some(owner),
                _ => self.find_owner(&child).await?,
            };
            frames.extend(owner.map(|owner| (owner, child)));
        }
        frames.sort_by_key(|frame| frame.0);
        Ok(frames)
    }

    /// Maps a point of this frame into the tab's viewport. With `check`, the pointer must reach
    /// the frame there.
    pub async fn to_viewport(&self, mut point: Point, check: bool) -> Result<Point> {
        let mut frame = self.clone();
        while let Some((parent, owner)) = frame.holder().await? {
            point = match parent.call("throughFrame", (owner, point, check)).await {
                Err(Error::Stale(_)) => return Err(Error::page_replaced()),
                other => other?,
            };
            frame = parent;
        }
        Ok(point)
    }

    /// The same frame for the engine's own work.
    pub(crate) fn unrestricted(&self) -> Self {
        Self {
            tab: Tab::unrestricted(&self.tab.pages, self.tab.id),
            ..self.clone()
        }
    }

    pub(crate) fn admit(&self) -> Result<()> {
        self.state(|_| ())?;
        Ok(self.tab.view.admit(&self.site()?)?)
    }

    /// Every use of the page script starts here.
    pub(crate) async fn world(&self, timeout: Duration) -> Result<World> {
        self.admit()?;
        let link = match self.state(|frame| (frame.world.clone(), frame.link.clone()))? {
            (Some(world), _) => return Ok(world),
            (None, link) => link,
        };
        // A frame's first, empty document runs no script until something asks for a world.
        let create = CreateIsolatedWorldParams {
            world_name: Some(WORLD_NAME.into()),
            ..CreateIsolatedWorldParams::new(self.id.clone())
        };
        let context = self
            .tab
            .wait(timeout, link.call(create))
            .await?
            .execution_context_id;
        let install = EvaluateParams {
            context_id: Some(ExecutionContextId::new(*context.inner())),
            ..EvaluateParams::new(installer(self.tab.pages.page_script))
        };
        self.tab.wait(timeout, link.run(install)).await?;
        // Its origin may only now be known.
        self.admit()?;
        self.state(|frame| frame.world.clone())?
            .ok_or_else(Error::page_replaced)
    }

    pub(crate) fn state<T>(&self, read: impl FnOnce(&mut FrameState) -> T) -> Result<T> {
        let mut state = self.tab.pages.lock();
        let frame = state.frame(self.tab.id, &self.id);
        let frame = frame.filter(|frame| frame.document == self.document);
        frame.map(read).ok_or_else(Error::page_replaced)
    }

    /// For work whose result would pass for the site's own.
    pub(crate) fn require_loaded(&self) -> Result<()> {
        match self.state(|frame| frame.is_error_page)? {
            true => Err(Error::Failed(
                "The page did not load, so only the browser's error page is there. Open it again."
                    .into(),
            )),
            false => Ok(()),
        }
    }

    /// Lets go of the refs of removed elements, of which a single-page app leaves more and more.
    async fn sweep_refs(&self, timeout: Duration) -> Result<()> {
        let refs = &self.tab.pages.refs;
        let due = refs.lock().due_for_sweep(self.document);
        if let Some(ids) = due {
            let gone: Vec<u32> = self.call_within(timeout, "goneAmong", [ids]).await?;
            refs.lock().sweep(self.document, &gone);
        }
        Ok(())
    }

    fn child_frames(&self, wanted: impl Fn(&FrameState) -> bool) -> Result<Vec<Frame>> {
        self.tab.state(|tab| {
            let children = tab.children(&self.id).filter(|(_, frame)| wanted(frame));
            children
                .map(|(id, frame)| self.tab.frame(id, frame))
                .collect()
        })
    }

    async fn clickable_nodes(&self, timeout: Duration) -> Result<Vec<i64>> {
        let (world, document) = self.document_handle(timeout).await?;
        self.tab
            .wait(timeout, survey::clickable_nodes(&world, document))
            .await
    }

    async fn document_handle(&self, timeout: Duration) -> Result<(World, String)> {
        let world = self.world(timeout).await?;
        let refs = &self.tab.pages.refs;
        let known = refs.lock().document(self.document).handle.clone();
        if let Some((_, document)) = known.filter(|(unique, _)| *unique == world.unique) {
            return Ok((world, document));
        }
        let document = self
            .tab
            .wait(timeout, survey::page_document(&world))
            .await?;
        let document = document.ok_or_else(Error::page_replaced)?;
        refs.lock().document(self.document).handle = Some((world.unique.clone(), document.clone()));
        Ok((world, document))
    }

    async fn find_owner(&self, child: &Frame) -> Result<Option<u32>> {
        let world = self.world(PAGE_TIMEOUT).await?;
        let finding = async {
            match world
                .link
                .call(GetFrameOwnerParams::new(child.id.clone()))
                .await
            {
                Ok(owner) => world.id_of("idOf", *owner.backend_node_id.inner()).await,
                // The frame was removed meanwhile.
                Err(CdpError::Rejected { .. } | CdpError::DocumentGone) => Ok(None),
                Err(error) => Err(error),
            }
        };
        let owner = self.tab.wait(PAGE_TIMEOUT, finding).await?;
        let _ = child.state(|frame| frame.owner = owner);
        Ok(owner)
    }

    /// The frame around this one, and the id of the element there that holds it.
    async fn holder(&self) -> Result<Option<(Frame, u32)>> {
        let Some(parent) = self.state(|frame| frame.parent.clone())? else {
            return Ok(None);
        };
        let parent = self.tab.frame_by_id(&parent)?;
        let owner = parent
            .children()
            .await?
            .into_iter()
            .find(|(_, child)| child.id == self.id);
        Ok(Some((parent, owner.ok_or_else(Error::page_replaced)?.0)))
    }
}

impl Element {
    /// A call about this element, whose absence is reported with its ref.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        match self.frame.call(method, arguments).await {
            Err(Error::Stale(why)) => Err(self.stale_because(&why)),
            other => other,
        }
    }

    pub fn stale(&self) -> Error {
        self.stale_because("")
    }

    /// `why` is the page script's clause, which is empty if the element is gone.
    pub fn stale_because(&self, why: &str) -> Error {
        let state = match why {
            "" => "in the page: it was removed or replaced".to_owned(),
            why => format!("what was shown: {why}"),
        };
        Error::Stale(format!(
            "The element {} is no longer {state}. Take a new snapshot and use its refs.",
            self.reference
        ))
    }
}
