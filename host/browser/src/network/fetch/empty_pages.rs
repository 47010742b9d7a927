//! Empty pages for a tab of no session, on a connection that pauses no other request.

use std::sync::LazyLock;

use serde::Deserialize;
use tabwarden_cdp::fetch::{EnableParams, FulfillRequestParams, HeaderEntry};

use crate::cdp::{CdpError, CdpEvent, Link};

/// An empty page in a secure context, for a tab of the host's own. No other page knows its name.
pub static HOST_PAGE: LazyLock<String> =
    LazyLock::new(|| format!("https://{}.invalid/", tabwarden_system::random::hex::<16>()));

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paused {
    request_id: String,
}

/// From now on no request of the tab leaves. Each waits for [`answer`].
pub async fn enable(tab: &Link) -> Result<(), CdpError> {
    tab.run(EnableParams::default()).await
}

/// Does nothing for an event of another kind.
pub fn answer(browser: &Link, event: &CdpEvent<'_>) {
    if event.method == "Fetch.requestPaused"
        && let Some((paused, session)) = event.parse::<Paused>().zip(event.session)
    {
        browser.of_session(session).fire(page(paused.request_id));
    }
}

pub(super) fn page(request_id: String) -> FulfillRequestParams {
    FulfillRequestParams {
        response_headers: Some(vec![HeaderEntry::new("Content-Type", "text/html")]),
        body: Some(String::new().into()),
        ..FulfillRequestParams::new(request_id, 200)
    }
}
