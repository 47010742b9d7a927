//! Gives a tab the session storage of a login. Nothing can write that from outside the tab, so it
//! is written ahead of the tab's first document at each origin.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;
use tabwarden_cdp::page::{
    AddScriptToEvaluateOnNewDocumentParams, RemoveScriptToEvaluateOnNewDocumentParams,
};

use super::pages::Pages;
use super::world::WORLD_NAME;
use crate::cdp::Link;

/// The items of each origin, as JSON.
pub type Seeds = BTreeMap<String, Arc<str>>;

/// Sends a seed to one of a tab's processes, and takes it back once the tab no longer lists it.
/// Otherwise a reload would undo a sign-out.
pub fn plant(pages: &Arc<Pages>, tab: u32, link: &Link, origin: &str, items: &Arc<str>) {
    let source = format!(
        "tabwarden.call('seedSession', {})",
        json!([origin, **items])
    );
    let adding = link.call(AddScriptToEvaluateOnNewDocumentParams {
        world_name: Some(WORLD_NAME.into()),
        ..AddScriptToEvaluateOnNewDocumentParams::new(source)
    });
    let (pages, link) = (Arc::clone(pages), link.clone());
    let (origin, items) = (origin.to_owned(), Arc::clone(items));
    tokio::spawn(async move {
        let Ok(added) = adding.await else { return };
        let used = pages.until(|state| {
            let listed = state.tab(tab).and_then(|tab| tab.seeds.get(&origin));
            (!listed.is_some_and(|listed| Arc::ptr_eq(listed, &items))).then_some(())
        });
        used.await;
        link.fire(RemoveScriptToEvaluateOnNewDocumentParams::new(
            added.identifier,
        ));
    });
}
