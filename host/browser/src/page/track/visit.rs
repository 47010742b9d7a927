//! Notes which frames are ours in an attached browser, also for a tab that is closing.

use serde::Deserialize;

use crate::cdp::CdpEvent;
use crate::page::targets::Targets;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    frame_id: String,
    session_id: String,
    url: String,
    disposition: String,
}

/// Only our own pages send `Page` events.
pub fn handle(targets: &Targets, event: &CdpEvent<'_>) -> Option<()> {
    let visit = targets.visit.as_ref()?;
    let fields = || event.parse::<Fields>();
    match event.method {
        "Page.frameAttached" => visit.add_ours(&fields()?.frame_id),
        "Page.frameRequestedNavigation" => {
            let fields =
                fields().filter(|it| matches!(&*it.disposition, "newTab" | "newWindow"))?;
            visit.expect_tab(&fields.url);
        }
        "Target.detachedFromTarget" => visit.detached(&fields()?.session_id),
        _ => {}
    }
    None
}
