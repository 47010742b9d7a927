//! Answers HTTP authentication, for which the browser would show a prompt that takes all input.

use secrecy::ExposeSecret;
use serde::Deserialize;
use tabwarden_cdp::fetch::{
    AuthChallengeResponse, AuthChallengeResponseResponse as Reply, ContinueWithAuthParams,
};

use crate::cdp::CdpEvent;
use crate::notes::{Line, Rank};
use crate::page::{PagesState, Targets};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Required {
    request_id: String,
    #[serde(default)]
    frame_id: String,
    auth_challenge: Challenge,
}

#[derive(Deserialize)]
struct Challenge {
    source: Option<String>,
    origin: String,
}

pub fn answer(targets: &Targets, event: &CdpEvent<'_>) -> Option<()> {
    let required: Required = event.parse()?;
    let of_session = || {
        let mut sessions = targets.sessions().into_iter();
        sessions.find_map(|pages| reply_for(&mut pages.lock(), &required))
    };
    let reply = match required.auth_challenge.source.as_deref() {
        Some("Proxy") => AuthChallengeResponse::new(Reply::Default),
        // The user answers for their own tabs.
        _ => of_session().unwrap_or(AuthChallengeResponse::new(match targets.visit.is_some() {
            true => Reply::Default,
            false => Reply::CancelAuth,
        })),
    };
    let link = targets.connection.link(event.session);
    link.fire(ContinueWithAuthParams::new(required.request_id, reply));
    None
}

/// None if the frame is not this session's.
fn reply_for(state: &mut PagesState, required: &Required) -> Option<AuthChallengeResponse> {
    let origin = &required.auth_challenge.origin;
    let opening = state.tab_with_frame(&required.frame_id)?.opening.as_mut();
    // They are taken, so that a wrong password is not tried for ever.
    let given = opening.and_then(|it| it.credentials.take_if(|given| given.origin == *origin));
    let Some(given) = given else {
        let example = origin.replacen("://", "://USER:PASSWORD@", 1);
        let line = format!("The site asks for a valid user and password. Open it as {example}/…");
        state.notes.add(Rank::Status, Line::new(line));
        return Some(AuthChallengeResponse::new(Reply::CancelAuth));
    };
    Some(AuthChallengeResponse {
        response: Reply::ProvideCredentials,
        username: Some(given.user.expose_secret().into()),
        password: Some(given.password.expose_secret().into()),
    })
}
