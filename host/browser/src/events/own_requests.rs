//! The requests that the host sends from inside a page. They are not reported as the page's.

use std::collections::VecDeque;

use parking_lot::Mutex;
use serde::Deserialize;

use crate::cdp::CdpEvent;
use crate::events::{Event, Subscriber};

const MAX_KEPT: usize = 20;

/// Guards the latest ones, oldest first.
#[derive(Default)]
pub struct OwnRequests(Mutex<VecDeque<Own>>);

struct Own {
    url: String,
    /// The browser's id, once it has reported the request.
    id: Option<String>,
    is_open: bool,
}

/// Held while a request is under way.
pub struct OwnRequest<'a>(&'a OwnRequests);

impl OwnRequests {
    pub fn begin(&self, url: &str) -> OwnRequest<'_> {
        let mut own = self.0.lock();
        if own.len() == MAX_KEPT {
            own.pop_front();
        }
        own.push_back(Own {
            url: url.into(),
            id: None,
            is_open: true,
        });
        OwnRequest(self)
    }

    /// Whether an event of the `Network` domain is about one of them.
    pub fn claims(&self, event: &CdpEvent<'_>) -> bool {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Fields {
            request_id: String,
            r#type: String,
            request: Sent,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Sent {
            url: String,
            method: String,
        }
        let mut own = self.0.lock();
        let Some(fields) = (!own.is_empty()).then(|| event.parse::<Fields>()).flatten() else {
            return false;
        };
        let is_read = fields.r#type == "Fetch" && fields.request.method == "GET";
        own.iter_mut().any(|own| {
            if own.is_open && own.id.is_none() && is_read && own.url == fields.request.url {
                own.id = Some(fields.request_id.clone());
            }
            own.id.as_ref() == Some(&fields.request_id)
        })
    }

    /// Whether a message of the browser's is about one of them. That of a refused fetch may come late.
    pub fn is_subject_of(&self, text: &str) -> bool {
        let starts = [
            "Access to fetch at",
            "Fetch API cannot load",
            "Connecting to",
        ];
        let is_refusal = starts.iter().any(|start| text.starts_with(start));
        (self.0.lock().iter()).any(|own| (own.is_open || is_refusal) && text.contains(&own.url))
    }
}

impl Drop for OwnRequest<'_> {
    fn drop(&mut self) {
        (self.0.0.lock().iter_mut()).for_each(|own| own.is_open = false);
    }
}

impl Subscriber for OwnRequests {
    fn on_event(&self, _: &Event) {}
}
