//! Watches the request behind `open`: answers HTTP authentication, and keeps
//! the tab on its old page when the new one cannot be reached.

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    AuthChallengeResponse, AuthChallengeResponseResponse as Reply, ContinueRequestParams,
    ContinueWithAuthParams, FailRequestParams, FulfillRequestParams, HeaderEntry,
};
use chromiumoxide_cdp::cdp::browser_protocol::network::ErrorReason;
use secrecy::ExposeSecret;
use serde::Deserialize;

use super::Route;
use crate::cdp::Event;
use crate::state::Rank;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paused {
    request_id: String,
    frame_id: String,
    response_error_reason: Option<String>,
    auth_challenge: Option<Challenge>,
}

#[derive(Deserialize)]
struct Challenge {
    source: Option<String>,
    origin: String,
}

pub fn handle(route: &Route, event: &Event<'_>) -> Option<()> {
    let paused: Paused = event.parse()?;
    let mut state = route.shared.lock();
    let opening = state.tab(route.tab).and_then(|tab| tab.opening.as_mut());
    if opening.as_ref().is_some_and(|opening| opening.stand_in) {
        let response_headers = Some(vec![HeaderEntry::new("Content-Type", "text/html")]);
        route.link.fire(FulfillRequestParams {
            response_headers,
            body: Some(String::new().into()),
            ..FulfillRequestParams::new(paused.request_id, 200)
        });
        return None;
    }
    if let Some(challenge) = paused.auth_challenge {
        // They are taken, so that a wrong password is not tried for ever.
        let credentials = opening.and_then(|opening| {
            opening
                .credentials
                .take_if(|given| given.origin == challenge.origin)
        });
        let reply = match credentials {
            _ if challenge.source.as_deref() == Some("Proxy") => {
                AuthChallengeResponse::new(Reply::Default)
            }
            Some(given) => AuthChallengeResponse {
                response: Reply::ProvideCredentials,
                username: Some(given.user.expose_secret().into()),
                password: Some(given.password.expose_secret().into()),
            },
            None => {
                let example = challenge.origin.replacen("://", "://USER:PASSWORD@", 1);
                state.notes.add(
                    Rank::Status,
                    format!("The site asks for a valid user and password. Open it as {example}/…"),
                );
                AuthChallengeResponse::new(Reply::CancelAuth)
            }
        };
        route
            .link
            .fire(ContinueWithAuthParams::new(paused.request_id, reply));
        return None;
    }
    // "Failed" hides the cause, which only a navigation that runs its course reveals.
    let failure = paused
        .response_error_reason
        .filter(|reason| reason != "Failed" && paused.frame_id == route.target);
    match (failure, opening) {
        (Some(reason), Some(opening)) => {
            opening.failure = Some(reason);
            route.link.fire(FailRequestParams::new(
                paused.request_id,
                ErrorReason::Aborted,
            ));
        }
        _ => route
            .link
            .fire(ContinueRequestParams::new(paused.request_id)),
    }
    None
}
