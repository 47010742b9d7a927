//! Calls the page script in a frame, and never hangs on a page that cannot answer.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::page::CreateIsolatedWorldParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{
    CallArgument, CallFunctionOnParams, EvaluateParams, ExecutionContextId,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::refs::Target;
use super::remote_value::Evaluated;
use super::{Session, dialog};
use crate::cdp::{CdpError, Link};
use crate::events::{WORLD, page_script};
use crate::state::{Loading, World, clip};
use crate::{Error, Result};

/// How long a page may take over one command before it counts as stuck.
pub const ANSWER_LIMIT: Duration = Duration::from_secs(10);

/// One document in one frame.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub tab: u32,
    pub frame: String,
    pub document: u64,
}

/// What `call` in `page/api.js` gives.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Ok(T),
    Stale(String),
    NotReady(String),
    Obstructed(String),
    Invalid(String),
}

pub fn replaced() -> Error {
    CdpError::Detached.into()
}

pub fn value(value: impl Serialize) -> CallArgument {
    CallArgument {
        value: Some(serde_json::json!(value)),
        ..CallArgument::default()
    }
}

pub fn handle(object: String) -> CallArgument {
    CallArgument {
        object_id: Some(object.into()),
        ..CallArgument::default()
    }
}

impl World {
    /// A call of one of the functions that `install` in `page/api.js` exposes.
    pub fn function(
        &self,
        name: &'static str,
        arguments: Vec<CallArgument>,
    ) -> CallFunctionOnParams {
        CallFunctionOnParams {
            unique_context_id: Some(self.unique.to_string()),
            arguments: Some(arguments),
            ..CallFunctionOnParams::new(format!("(...given) => tabwarden.{name}(...given)"))
        }
    }

    pub fn method(&self, method: &str, arguments: impl Serialize) -> CallFunctionOnParams {
        let call = self.function("call", vec![value(method), value(arguments)]);
        CallFunctionOnParams {
            await_promise: Some(true),
            ..call
        }
    }
}

impl Session {
    pub(super) fn main_place(&self, tab: u32) -> Result<Place> {
        let mut state = self.shared.lock();
        let found = state.tab(tab).ok_or_else(replaced)?;
        Ok(Place {
            tab,
            frame: found.target.clone(),
            document: found.main().document,
        })
    }

    pub(super) fn link(&self, tab: u32) -> Result<Link> {
        self.shared
            .lock()
            .tab(tab)
            .map(|tab| tab.link.clone())
            .ok_or_else(replaced)
    }

    pub(super) fn policy_url(&self, place: &Place) -> String {
        let url = self
            .shared
            .lock()
            .tab(place.tab)
            .map(|tab| tab.policy_url(&place.frame));
        url.filter(|url| !url.starts_with("about:"))
            .unwrap_or_else(|| self.url())
    }

    /// Waits for an answer from a tab, unless a dialog blocks it or it is stuck.
    pub(super) async fn answer<T>(
        &self,
        tab: u32,
        limit: Duration,
        answer: impl Future<Output = Result<T, CdpError>>,
    ) -> Result<T> {
        let expiry = async {
            tokio::time::sleep(limit).await;
            while self.shared.released().await {
                tokio::time::sleep(limit).await;
            }
        };
        tokio::select! {
            biased;
            answer = answer => Ok(answer?),
            blocked = self.shared.until(|state| dialog::blocking(state, tab)) => Err(blocked),
            () = expiry => Err(self.timed_out(tab, limit)),
        }
    }

    fn timed_out(&self, tab: u32, limit: Duration) -> Error {
        let mut state = self.shared.lock();
        let masker = state.request_masker.clone();
        let Some(tab) = state.tab(tab) else {
            return replaced();
        };
        if let Loading::Fetching { url, .. } = &tab.main().loading {
            let url = clip(&masker.mask(url), 200);
            return Error::Timeout(format!(
                "The tab is still waiting for {url} to answer. Try again later, or open another URL."
            ));
        }
        tab.stuck |= limit >= ANSWER_LIMIT;
        Error::Timeout(format!(
            "Timed out: the page did not answer within {} s, and may be in an endless loop. Navigating or closing the browser still works.",
            limit.as_secs()
        ))
    }

    pub(super) async fn world(&self, place: &Place, limit: Duration) -> Result<World> {
        let known = || {
            let mut state = self.shared.lock();
            let frame = state
                .frame(place.tab, &place.frame)
                .filter(|frame| frame.document == place.document);
            frame
                .map(|frame| (frame.world.clone(), frame.link.clone()))
                .ok_or_else(replaced)
        };
        let link = match known()? {
            (Some(world), _) => return Ok(world),
            (None, link) => link,
        };
        // A frame's first, empty document runs no script until something asks for a world.
        let create = CreateIsolatedWorldParams {
            world_name: Some(WORLD.into()),
            ..CreateIsolatedWorldParams::new(place.frame.clone())
        };
        let context = self
            .answer(place.tab, limit, link.call(create))
            .await?
            .execution_context_id;
        let install = EvaluateParams {
            context_id: Some(ExecutionContextId::new(*context.inner())),
            ..EvaluateParams::new(page_script())
        };
        self.answer(place.tab, limit, link.run(install)).await?;
        known()?.0.ok_or_else(replaced)
    }

    /// `arguments` is a tuple.
    pub(super) async fn script<T: DeserializeOwned>(
        &self,
        place: &Place,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        self.script_within(place, ANSWER_LIMIT, method, arguments)
            .await
    }

    pub(super) async fn script_within<T: DeserializeOwned>(
        &self,
        place: &Place,
        limit: Duration,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        let world = self.world(place, limit).await?;
        let evaluated: Evaluated = self
            .answer(
                place.tab,
                limit,
                world.link.ask(world.method(method, arguments)),
            )
            .await?;
        let broke = |why: String| {
            Error::Failed(format!(
                "The page could not be inspected ({method}: {why}). Reload it and try again."
            ))
        };
        let Value::String(json) = evaluated.result.value else {
            return Err(broke(
                evaluated
                    .exception_details
                    .map(|thrown| thrown.message())
                    .unwrap_or_default(),
            ));
        };
        let mask = |text: String| self.masker().mask(&text).into_owned();
        match serde_json::from_str(&crate::cdp::repair(&json))
            .map_err(|error| broke(error.to_string()))?
        {
            Reply::Ok(value) => Ok(value),
            Reply::Stale(text) => Err(Error::Stale(text)),
            Reply::NotReady(clause) => Err(Error::NotReady(mask(clause))),
            Reply::Obstructed(clause) => Err(Error::Obstructed(mask(clause))),
            Reply::Invalid(message) => Err(Error::Invalid(mask(message))),
        }
    }

    /// A call about one element, whose absence is reported with its ref.
    pub(super) async fn script_on<T: DeserializeOwned>(
        &self,
        target: &Target,
        method: &str,
        arguments: impl Serialize,
    ) -> Result<T> {
        match self.script(&target.place, method, arguments).await {
            Err(Error::Stale(_)) => Err(target.stale()),
            other => other,
        }
    }

    /// Calls the page script and does not wait.
    pub(super) fn nudge(&self, place: &Place, method: &str, arguments: impl Serialize) {
        if let Some(world) = self
            .shared
            .lock()
            .frame(place.tab, &place.frame)
            .and_then(|frame| frame.world.clone())
        {
            world.link.fire(world.method(method, arguments));
        }
    }
}
