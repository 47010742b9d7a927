//! What is decided before a component is instantiated or a browser started.

use std::mem;
use std::sync::Arc;

use serde_json::Value;
use tabwarden_access::ToolRights;
use tabwarden_audit::{AuditSubject, CallAudit, Caller};
use tabwarden_browser::SharedMasker;
use tabwarden_policy::Grant;

use super::output;
use crate::plugins::{Entry, Toolbox};
use crate::schema::{self, Checked, FORCE, Object, TOKEN};
use crate::services::Services;
use crate::sessions::{Name, SessionError, Ticket};
use crate::{Call, Outcome, Principal, Status, text};

pub(super) struct Admitted {
    pub toolbox: Arc<Toolbox>,
    pub entry: Entry,
    pub arguments: Object,
    /// Lines for the result, about the arguments.
    pub notices: Vec<String>,
    pub rights: Arc<ToolRights>,
    /// The session's name in the audit log.
    pub session_id: String,
    pub ticket: Ticket,
}

pub(super) fn admit(host: &Services, call: &mut Call) -> Result<Admitted, Outcome> {
    let principal = &call.principal;
    let reject = |status, message: &str| {
        let message = principal.0.masker.mask(message);
        Outcome::unstarted(status, text::start(&message, host.max_chars).into())
    };
    let toolbox = host.registry.current();
    let entry = toolbox
        .find(&call.tool)
        .map_err(|message| reject(Status::UnknownTool, &message))?
        .clone();

    let mut arguments = mem::take(&mut call.arguments);
    schema::remove_padding(&entry.spec().input_schema, &mut arguments);
    let force = arguments.shift_remove(FORCE) == Some(Value::Bool(true));
    let name = match arguments.shift_remove(TOKEN) {
        None | Some(Value::Null) => Name::Default(call.connection.clone()),
        Some(Value::String(token)) => Name::Token(token),
        Some(_) => {
            return Err(reject(
                Status::Invalid,
                "Argument `_browserToken` must be a string.",
            ));
        }
    };
    let policy = principal.policy();
    let Checked { arguments, notices } =
        schema::check(&entry.spec().input_schema, arguments, policy.limits().time)
            .map_err(|message| reject(Status::Invalid, &message))?;

    let sessions = &host.sessions;
    let session_id = sessions.id(principal, &name);
    let rights = |masker: &SharedMasker| {
        let grant = policy.grant(entry.requested(), force);
        tool_rights(host, principal, &session_id, &entry, grant, masker, None)
    };
    if let Err(refusal) = policy.grant(entry.declared(), force).start() {
        let audit = &rights(&SharedMasker::new(principal.0.masker.clone())).audit;
        audit.refused(&refusal, AuditSubject::default());
        audit.finished(false, "");
        let json = output::refusal(
            &refusal,
            &call.tool,
            &[],
            &principal.0.masker,
            host.max_chars,
        );
        return Err(Outcome::unstarted(Status::Refused, json));
    }

    let ticket = sessions
        .enqueue(principal, name)
        .map_err(|error| match error {
            SessionError::UnknownToken(_) => reject(Status::Invalid, &error.to_string()),
            SessionError::Full { .. } => reject(Status::Failed, &error.to_string()),
        })?;
    Ok(Admitted {
        rights: rights(ticket.slot.session.masker()),
        session_id,
        toolbox,
        entry,
        arguments,
        notices,
        ticket,
    })
}

/// Starts the record of a tool that runs with this grant. `outer` is that of the tool that called it.
pub(super) fn tool_rights(
    host: &Services,
    principal: &Principal,
    session_id: &str,
    entry: &Entry,
    grant: Grant,
    masker: &SharedMasker,
    outer: Option<&CallAudit>,
) -> Arc<ToolRights> {
    let caller = Caller {
        session: session_id.into(),
        key: None,
        plugin: entry.plugin.name().into(),
        digest: entry.plugin.info.inspection.digest.clone(),
        tool: entry.spec().name.clone(),
        force: grant.forced(),
        hook: None,
        callers: outer.map(CallAudit::chain).unwrap_or_default(),
    };
    let call = entry.requested();
    Arc::new(ToolRights {
        not_imported: entry.declared().declared() - call.declared(),
        audit: host.sessions.audit(principal, caller, masker),
        digest: entry.plugin.info.inspection.digest.clone(),
        call,
        grant,
    })
}
