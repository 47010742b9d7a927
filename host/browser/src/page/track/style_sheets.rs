//! Style sheets, which the browser describes only as they are added.

use serde_json::Value;

use crate::cdp::CdpEvent;
use crate::events::Event;
use crate::page::targets::Route;

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    if event.method == "CSS.styleSheetAdded" {
        let fields: Value = event.parse()?;
        let masker = &route.pages.masker;
        let header = masker.parse(&fields["header"].to_string()).ok()?;
        route.pages.emit(&Event::StyleSheetAdded { header });
    }
    None
}
