//! The few events that mean something else in a browser that is not ours.

use std::sync::Arc;

use serde::Deserialize;

use crate::cdp::Event;
use crate::events::Route;
use crate::instance::Instance;
use crate::state::Rank;

/// Whether this announces a tab that the host has attached to for itself.
pub fn is_errand(instance: &Instance, event: &Event<'_>) -> bool {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Attached {
        target_info: Info,
        waiting_for_debugger: bool,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Info {
        target_id: String,
    }
    event.method == "Target.attachedToTarget"
        && event.parse::<Attached>().is_some_and(|attached| {
            !attached.waiting_for_debugger && instance.is_errand(&attached.target_info.target_id)
        })
}

/// Says what becomes of a download that the host cannot take.
pub fn observe(instance: &Arc<Instance>, route: &Route, event: &Event<'_>) -> Option<()> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Download {
        suggested_filename: String,
    }
    if event.method != "Page.downloadWillBegin" {
        return None;
    }
    let fate = instance.uncaught_downloads(&route.shared)?;
    let name = event.parse::<Download>()?.suggested_filename;
    let line = format!("The download of \"{name}\" {fate}.");
    route
        .shared
        .update(|state| state.notes.add(Rank::Download, line));
    None
}
