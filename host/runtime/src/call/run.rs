//! An admitted call: its turn in the session, and its deadline.

use std::pin::pin;
use std::sync::Arc;

use serde_json::Value;
use tabwarden_access::{CallAuthorizer, CallHooks, run_after_load};
use tabwarden_policy::{Capability, Policy, parse_url};

use super::admission::Admitted;
use super::finish::finish;
use super::tool::{Ending, RunningCall, RunningTool, link};
use crate::plugins::Entry;
use crate::sandbox::Fault;
use crate::schema::Object;
use crate::services::Services;
use crate::{Call, Outcome, Status};

pub(super) async fn run(host: Arc<Services>, call: Call, admitted: Admitted) -> Outcome {
    let Admitted {
        toolbox,
        entry,
        arguments,
        mut notices,
        rights,
        session_id,
        mut ticket,
    } = admitted;
    let slot = ticket.slot.clone();
    let cancelled = async {
        tokio::select! {
            () = call.cancel.cancelled() => {}
            () = slot.ended.cancelled() => {}
        }
    };
    let mut cancelled = pin!(cancelled);
    let unstarted = || {
        Outcome::unstarted(
            Status::Cancelled,
            "The call was cancelled before it started. Nothing ran.".into(),
        )
    };

    let ready = async {
        let linking = link(&host, &entry.plugin, &*call.client);
        let turn = async {
            ticket.wait().await;
            // The compiler is slow, and the browser can start beside it.
            if will_use_page(&entry, &arguments, call.principal.policy())
                && entry.plugin.needs_compiler(host.cache_dir.as_deref()).await
            {
                slot.session.warm_up().await;
            }
        };
        tokio::join!(linking, turn).0
    };
    let linked = tokio::select! {
        biased;
        () = &mut cancelled => return unstarted(),
        linked = ready => match linked {
            Ok(linked) => linked,
            Err(error) => return Outcome::unstarted(Status::Failed, error.to_string()),
        },
    };

    let (client, shown) = (
        call.client.clone(),
        host.sessions.shown(&call.principal, &call.connection),
    );
    let authorizer = CallAuthorizer::new(slot.idle.clone(), client, rights.clone(), shown);
    let hooks = Arc::new(CallHooks(authorizer.clone()));
    slot.session.begin_call(hooks.clone());

    let stale = toolbox
        .problems
        .iter()
        .filter(|(plugin, _)| plugin == entry.plugin.name() && !entry.plugin.is_bundled());
    let stale = stale.map(|(_, error)| format!("The plugin's last good build ran. {error}"));
    notices.extend(slot.take_notice().into_iter().chain(stale));
    let running = RunningCall {
        host,
        principal: call.principal.clone(),
        session_id,
        slot: slot.clone(),
        authorizer: authorizer.clone(),
        toolbox,
        notices: notices.into(),
        wanted: Default::default(),
    };
    let tool = RunningTool::new(running.into(), rights);
    let executing = async {
        if entry
            .requested()
            .declared()
            .iter()
            .any(Capability::needs_page)
        {
            hooks.ask_about_late_requests(&slot.session).await;
        }
        let ending = tool.execute(&linked, arguments).await;
        // For a page that the tool has opened and not looked at.
        run_after_load(&authorizer).await;
        ending
    };
    let ending = tokio::select! {
        biased;
        () = cancelled => Ending::Cancelled,
        ending = executing => ending,
        () = authorizer.clock.expired() => Ending::fault(&Fault::Deadline(authorizer.clock.limit())),
    };
    finish(&tool, ending).await
}

/// Whether starting a browser early is likely to pay. A URL that will be refused starts none.
fn will_use_page(entry: &Entry, arguments: &Object, policy: &Policy) -> bool {
    let granted = policy.granted(&entry.requested());
    let url = arguments.get("url").and_then(Value::as_str);
    granted.iter().any(Capability::needs_page)
        && url.is_none_or(|url| parse_url(url).is_ok_and(|url| policy.admits_page(&url).is_ok()))
}
