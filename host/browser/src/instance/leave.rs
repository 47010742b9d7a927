//! Leaves an attached browser. It sends every paused request once the connection ends, so nothing
//! of ours may be paused or about to be by then.

use std::time::Duration;

use tabwarden_cdp::target::CloseTargetParams;
use tokio::time::timeout;

use super::browser::Instance;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub async fn leave(instance: &Instance) {
    let Some(visit) = instance.targets.visit.as_ref() else {
        return;
    };
    instance.interceptor.fail_all();
    instance.targets.stop_scripts(None);
    for tab in visit.open_tabs() {
        instance.link().fire(CloseTargetParams::new(tab));
    }
    let connection = &instance.targets.connection;
    let closing = async {
        visit.tabs_closed().await;
        if instance.enforcement.every_request {
            instance.interceptor.until_quiet().await;
        }
    };
    tokio::select! {
        _ = timeout(CLOSE_TIMEOUT, closing) => {}
        () = connection.closed() => {}
    }
    // The answer shows that every earlier command has arrived.
    instance.link().is_browser_answering().await;
}
