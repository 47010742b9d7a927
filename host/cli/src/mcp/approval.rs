//! Asking a person, through the client.

use rmcp::{
    RoleServer,
    model::{
        ClientResult, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction,
        ElicitationSchema, InputRequest, InputRequiredResult, InputResponses, ServerRequest,
    },
    service::{PeerRequestOptions, RequestContext},
};
use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_runtime::{Answer, Question};

use super::call::PendingQuestion;

/// The name of the one entry in `inputRequests`.
const KEY: &str = "approval";
const APPROVE: &str = "approve";
const REMEMBER: &str = "remember";

pub enum Channel {
    None,
    /// `elicitation/create`, while the call's request stays open.
    Elicitation,
    /// An `input_required` result, and the answer in a retry.
    Retry,
}

pub fn channel(context: &RequestContext<RoleServer>) -> Channel {
    let elicitation = context
        .client_capabilities()
        .and_then(|capabilities| capabilities.elicitation);
    // A client that names no mode shows forms.
    if !elicitation.is_some_and(|modes| modes.form.is_some() || modes.url.is_none()) {
        Channel::None
    } else if context
        .protocol_version()
        .is_some_and(|version| !version.has_initialize())
    {
        Channel::Retry
    } else {
        Channel::Elicitation
    }
}

/// Some clients accept a form with no fields by themselves, so approving takes a field.
fn form(question: &Question) -> ElicitRequest {
    let flag = |title, description| json!({ "type": "boolean", "title": title, "description": description });
    let mut schema = json!({ "type": "object", "properties": { APPROVE: flag("Approve", "Let this happen, once") } });
    if !question.kinds.is_empty() {
        schema["properties"][REMEMBER] = flag(
            "Remember",
            "Also allow this kind of request for the rest of the session",
        );
    }
    if !question.approves_by_default {
        schema["required"] = json!([APPROVE]);
    }
    ElicitRequest::new(ElicitRequestParams::FormElicitationParams {
        meta: None,
        message: question.to_string(),
        requested_schema: ElicitationSchema::deserialize(schema).expect("the schema is valid"),
    })
}

pub fn answer(result: &ElicitResult, question: &Question) -> Answer {
    let field = |name| result.content.as_ref()?.get(name);
    match (&result.action, field(APPROVE)) {
        (ElicitationAction::Accept, Some(Value::Bool(true))) => match field(REMEMBER) {
            Some(Value::Bool(true)) => Answer::Remembered,
            _ => Answer::Approved,
        },
        (ElicitationAction::Accept, None) if question.approves_by_default => Answer::Approved,
        (ElicitationAction::Accept, other) if other != Some(&Value::Bool(false)) => {
            Answer::Unavailable(Some(
                "the client accepted the form without approve: true".into(),
            ))
        }
        (ElicitationAction::Accept | ElicitationAction::Decline, _) => Answer::Declined,
        _ => Answer::Cancelled,
    }
}

pub async fn elicit(
    PendingQuestion {
        question,
        mut reply,
    }: PendingQuestion,
    context: &RequestContext<RoleServer>,
) {
    let failed = |error| Answer::Unavailable(Some(format!("the client failed to ask: {error}")));
    let request = ServerRequest::ElicitRequest(form(&question));
    let mut open = match context
        .peer
        .send_cancellable_request(request, PeerRequestOptions::no_options())
        .await
    {
        Ok(open) => open,
        Err(error) => {
            _ = reply.send(failed(error));
            return;
        }
    };
    let response = tokio::select! {
        response = &mut open.rx => Some(response),
        () = reply.closed() => None,
        () = context.ct.cancelled() => None,
    };
    _ = reply.send(match response {
        Some(Ok(Ok(ClientResult::ElicitResult(result)))) => answer(&result, &question),
        Some(Ok(Ok(_))) => {
            Answer::Unavailable(Some("the client's answer had no valid `action`".into()))
        }
        Some(Ok(Err(error))) => failed(error),
        Some(Err(_)) => Answer::Unavailable(Some("the client left".into())),
        None => {
            // Takes the form off the person's screen, where a yes would now do nothing.
            tokio::spawn(open.cancel(Some("The call no longer waits for an answer.".into())));
            Answer::Unavailable(Some("the call was cancelled".into()))
        }
    });
}

pub fn input_required(question: &Question, state: String) -> InputRequiredResult {
    let requests = [(KEY.into(), InputRequest::Elicitation(form(question)))];
    InputRequiredResult::new(Some(requests.into()), Some(state))
}

/// The filled-in form that a retry carries, if it has one.
pub fn result_in(responses: Option<&InputResponses>) -> Option<ElicitResult> {
    ElicitResult::deserialize(responses?.get(KEY)?).ok()
}
