//! What is decided before a component is instantiated or a browser started.

use std::mem;
use std::sync::Arc;

use serde_json::Value;

use super::authority::Frame;
use super::{Matter, output};
use crate::host::Shared;
use crate::plugins::{Entry, Toolbox};
use crate::schema::{self, FORCE, Object, TOKEN};
use crate::sessions::{Name, SessionError, Ticket};
use crate::{Call, Outcome, Status, text};

pub(super) struct Admitted {
    pub toolbox: Arc<Toolbox>,
    pub entry: Entry,
    pub arguments: Object,
    pub frame: Frame,
    pub ticket: Ticket,
}

pub(super) fn admit(host: &Shared, call: &mut Call) -> Result<Admitted, Outcome> {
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
    let arguments = schema::check(&entry.spec().input_schema, arguments, policy.limits().time)
        .map_err(|message| reject(Status::Invalid, &message))?;

    let sessions = &host.sessions;
    let grant = policy.grant(entry.requested(), force);
    let frame = Frame::new(
        &entry,
        grant,
        principal,
        sessions.id(principal, &name),
        sessions.settings.audit.as_ref(),
    );
    if let Err(refusal) = policy.grant(entry.declared(), force).start() {
        frame.journal.refused(&refusal, Matter::default());
        frame.journal.finished(false, "");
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
        toolbox,
        entry,
        arguments,
        frame,
        ticket,
    })
}
