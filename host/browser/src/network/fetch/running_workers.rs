//! Brings the service workers that were running already under the pause for the whole browser.
//!
//! One of the user's may answer for a new tab that a page of ours has asked for, and pass its form
//! on. A worker gets the browser's pause only when it starts, or when it is given one of its own.

use std::time::Duration;

use futures::future::join_all;
use serde::Deserialize;
use tabwarden_cdp::fetch::EnableParams;
use tabwarden_cdp::target::{DetachFromTargetParams, FilterEntry, GetTargetsParams, TargetFilter};
use tokio::time::timeout;

use super::interceptor::by_url;
use crate::cdp::CdpError;
use crate::page::Targets;

/// A worker that is busy takes the change when it can.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    target_infos: Vec<Info>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Info {
    target_id: String,
}

pub async fn include_running_workers(targets: &Targets) -> Result<(), CdpError> {
    let filter = Some(TargetFilter::new(vec![FilterEntry {
        exclude: None,
        r#type: Some("service_worker".into()),
    }]));
    let found: Answer = targets.browser().ask(GetTargetsParams { filter }).await?;
    join_all((found.target_infos.iter()).map(|it| include(targets, &it.target_id))).await;
    Ok(())
}

async fn include(targets: &Targets, worker: &str) {
    // It may have ended meanwhile.
    let Ok(link) = targets.attach_helper(worker).await else {
        return;
    };
    let pausing_nothing = link.run(EnableParams {
        patterns: Some(vec![by_url("none:".into())]),
        handle_auth_requests: None,
    });
    let _ = timeout(ANSWER_TIMEOUT, pausing_nothing).await;
    let session_id = link.session().map(|id| id.to_owned().into());
    targets
        .browser()
        .fire(DetachFromTargetParams { session_id });
}
