//! The way to the workspace's files as pages.

use std::sync::Arc;

use tabwarden_browser::workspace::{Address, Workspace};
use tabwarden_browser::{Error, Result};
use tabwarden_policy::{Capability, Url, cap};

use crate::access::{Access, Intent, Reach};

/// None if there is no such file. Nobody is asked, since opening the URL is what shows the file.
pub async fn url_of(access: &Access, text: &str) -> Result<Option<String>> {
    let general = access.with_general_grant(&access.tool.call.tool);
    let is_readable = general.tool.grant.require(Capability::Files).is_ok();
    let addresses = Address::readings_of(text).map_err(Error::Invalid)?;
    if !addresses.iter().all(|address| address.may_be_host) {
        access.inert::<cap::WorkspacePages>("")?;
    } else if !is_readable {
        return Ok(None);
    }
    general.inert::<cap::Files>("")?;
    for address in addresses {
        let found = access.files().find_page(&address.path).await;
        if matches!(found, Ok(None)) {
            continue;
        }
        // First, so that a plugin without the right learns nothing of paths.
        access.inert::<cap::WorkspacePages>("")?;
        return Ok(access.check_system(found)?.map(|path| address.url(&path)));
    }
    Ok(None)
}

/// Lets the session's tabs load the workspace. Its scripts read files, so the zone of `files` has a
/// say too, whatever the tool declares.
pub(crate) async fn authorize(access: &Access, url: &Url) -> Result<()> {
    let intent = || Intent {
        question: Some(format!(
            "Open {} from the workspace. Its scripts can read the workspace's other files.",
            url.path()
        )),
        reach: Reach::NoSite,
        ..Intent::default()
    };
    let permit = access.authorize::<cap::WorkspacePages>(intent()).await?;
    let general = access.with_general_grant(&access.tool.call.tool);
    general.authorize::<cap::Files>(intent()).await?;
    let folders = Arc::clone(&access.call.idle.folders);
    permit.state::<Workspace>().serve(folders, url.as_str());
    Ok(())
}
