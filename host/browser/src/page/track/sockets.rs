//! WebSockets and their messages, which an action may wait for.

use serde::Deserialize;

use crate::cdp::CdpEvent;
use crate::page::cause::Socket;
use crate::page::targets::Route;
use crate::view::Sites;

const TEXT_OPCODE: u8 = 1;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    request_id: String,
    url: String,
    response: Message,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    opcode: u8,
    payload_data: String,
}

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    let what = event.method.strip_prefix("Network.webSocket")?;
    let Fields {
        request_id: id,
        url,
        response,
    } = event.parse()?;
    if what == "Created" {
        let sites = Sites::of(route.sites().into_iter().chain([url.clone()]));
        let is_current = route.works_for_current_tab();
        return route.pages.update(|state| {
            let document = state.tab(route.tab).map(|tab| tab.main().document);
            let is_awaited = is_current && state.cause.triggers.is_acting();
            (state.cause.sockets).created(&id, Socket::new(url, sites, document), is_awaited);
            state.cause.activity += u64::from(is_awaited);
            None
        });
    }
    let text = (response.opcode == TEXT_OPCODE).then_some(&*response.payload_data);
    route.pages.update(|state| {
        let sockets = &mut state.cause.sockets;
        match what {
            "HandshakeResponseReceived" => sockets.opened(&id)?,
            "FrameSent" => sockets.sent(&id)?,
            "FrameReceived" => sockets.received(&id, text, response.payload_data.len())?,
            "Closed" => sockets.closed(&id),
            _ => return None,
        }
        state.cause.activity += 1;
        None
    })
}
