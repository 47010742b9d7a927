//! A HAR of the session's requests.
//!
//! It reads the browser's own messages, since the session's events cut URLs and headers short and
//! have no timings.

mod log;
mod render;
mod timings;

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::network::{GetRequestPostDataParams, GetResponseBodyParams};
use tabwarden_policy::Masker;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use self::log::{Body, Fields, Log, MAX_BODY_BYTES, MAX_BYTES, MAX_ENTRIES, Side};
use super::source::{Content, Rules, Source, Span};
use crate::cdp::{CdpEvent, Link, Untyped};
use crate::error::Result;
use crate::events::Event;
use crate::page::Pages;
use crate::page::track::Tap;
use crate::view::origin_of;

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Har {
    pages: Arc<Pages>,
    rules: Arc<dyn Rules>,
    span: Arc<Span>,
    /// Guards what has been collected.
    log: Arc<Mutex<Log>>,
    fetching: TaskTracker,
}

/// The answer to any of the commands for a body.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fetched {
    #[serde(alias = "postData", alias = "bufferedData")]
    body: String,
    #[serde(default)]
    base64_encoded: bool,
}

impl Har {
    pub fn new(pages: Arc<Pages>, rules: Arc<dyn Rules>, span: Arc<Span>) -> Self {
        Self {
            pages,
            rules,
            span,
            log: Arc::default(),
            fetching: TaskTracker::new(),
        }
    }

    fn sent(&self, link: &Link, mut fields: Fields) -> Option<()> {
        let (id, mut request) = (fields.request_id.clone(), fields.request.take()?);
        self.log.lock().redirected(&mut fields);
        // The session follows no `data:` or `blob:` URL.
        let sites = self.pages.lock().requests.get(&id)?.sites.clone();
        let is_shown = sites.are_shown(&*self.rules);
        let mut log = self.log.lock();
        if !is_shown {
            let origin = self.rules.withholds(&request.url);
            log.withhold(&id, origin.then(|| origin_of(&request.url)));
            return None;
        }
        if log.entries.len() >= MAX_ENTRIES {
            (self.span).cut(format!("it reached the limit of {MAX_ENTRIES} requests"));
            return None;
        }
        // The masker forgets its oldest passwords, so it also gets to see these at once.
        request.url = self.pages.masker.mask(&request.url);
        request.post_data = (request.post_data).map(|body| self.pages.masker.mask(&body));
        let index = log.add(link, request, fields);
        if matches!(log.entries[index].request_body, Body::Missing) {
            self.fetch(link, &id, index, Side::Request);
        }
        None
    }

    /// A stream has no end, and nor has a request whose body the page does not read.
    fn fetch_unfinished(&self) {
        for (index, entry) in self.log.lock().entries.iter_mut().enumerate() {
            if entry.ended_at.is_some() || entry.size == entry.size_asked_for {
                continue;
            }
            entry.size_asked_for = entry.size;
            match entry.size > MAX_BODY_BYTES {
                true => entry.response_body = Body::TooLarge,
                false => self.fetch(&entry.link, &entry.id, index, Side::ResponseSoFar),
            }
        }
    }

    /// Asks at once, since the browser forgets a body at the next navigation.
    fn fetch(&self, link: &Link, id: &str, index: usize, side: Side) {
        let asking = match side {
            Side::Request => link
                .ask(GetRequestPostDataParams::new(id.to_owned()))
                .boxed(),
            Side::Response => link.ask(GetResponseBodyParams::new(id.to_owned())).boxed(),
            Side::ResponseSoFar => {
                let params = json!({ "requestId": id });
                link.ask(Untyped::new("Network.streamResourceContent", params))
                    .boxed()
            }
        };
        let (log, span) = (Arc::clone(&self.log), Arc::clone(&self.span));
        self.fetching.spawn(async move {
            let fetched: Fetched = timeout(BODY_TIMEOUT, asking).await.ok()?.ok()?;
            let mut log = log.lock();
            let is_base64 = fetched.base64_encoded || side == Side::ResponseSoFar;
            log.keep_body(index, side, fetched.body, is_base64);
            check_size(&log, &span);
            Some(())
        });
    }
}

fn check_size(log: &Log, span: &Span) {
    if log.bytes > MAX_BYTES {
        span.cut(format!("it reached the limit of {} MiB", MAX_BYTES >> 20));
    }
}

impl Tap for Har {
    fn on_message(&self, from: Option<(u32, &Link)>, event: &CdpEvent<'_>) -> Option<()> {
        let name = event.method.strip_prefix("Network.")?;
        let (_, link) = from.filter(|_| !self.span.is_over())?;
        match name {
            "requestWillBeSent" => self.sent(link, event.parse()?),
            "webSocketCreated" => self.sent(link, event.parse::<Fields>()?.of_socket()),
            _ => {
                let mut log = self.log.lock();
                let index = log.apply(name, event);
                check_size(&log, &self.span);
                let entry = &mut log.entries[index?];
                match entry.size > MAX_BODY_BYTES {
                    true => entry.response_body = Body::TooLarge,
                    false => self.fetch(link, &entry.id, index?, Side::Response),
                }
                None
            }
        }
    }
}

impl Source for Har {
    fn begin(&self) -> BoxFuture<'_, Result<()>> {
        ready(Ok(())).boxed()
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            self.span.over().await;
            self.fetch_unfinished();
            self.fetching.close();
            self.fetching.wait().await;
        })
    }

    fn on_event(&self, event: &Event) {
        match event {
            _ if self.span.is_over() => {}
            Event::Request { id, change } => self.log.lock().follow(id, change),
            Event::CallEnded { .. } => self.fetch_unfinished(),
            _ => {}
        }
    }

    fn render(&self, masker: Masker) -> Result<Content> {
        Ok(render::render(&self.log.lock(), &*self.rules, masker))
    }
}
