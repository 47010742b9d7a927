//! The browser takes a page that came from no address for a public one, which could not call a
//! local server.

use futures::future::join_all;
use tabwarden_cdp::browser::{PermissionDescriptor, PermissionSetting, SetPermissionParams};

use crate::cdp::Link;
use crate::page::Pages;

/// The browser's versions name the permission differently.
const PERMISSIONS: [&str; 3] = ["local-network-access", "local-network", "loopback-network"];

/// Lets the pages of `origin` call local servers.
pub async fn allow(link: &Link, pages: &Pages, origin: &str) {
    let (browser, context) = (link.browser(), pages.lock().context.clone());
    let grants = PERMISSIONS.map(|name| {
        browser.run(SetPermissionParams {
            permission: PermissionDescriptor::new(name),
            setting: PermissionSetting::Granted,
            origin: Some(origin.into()),
            browser_context_id: context.clone().map(Into::into),
        })
    });
    join_all(grants).await;
}
