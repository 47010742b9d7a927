//! Shows a person one hop. Secrets appear by name, as the plugin wrote them.

use tabwarden_policy::{Answer, Hold, Pending, Question, Request, Rule, Secrets, quoted_value};

use super::hop::{CREDENTIAL_HEADERS, Hop};
use crate::access::Access;

const MAX_HEADER_CHARS: usize = 300;
/// Of each part of a request that could carry a private site's content.
const MAX_LEAK_CHARS: usize = 2000;

/// There must be a `hold`, or something `pending`.
pub fn about(
    access: &Access,
    hop: &Hop,
    request: &Request,
    hold: Option<&Hold>,
    pending: &[Pending],
) -> Question {
    let (grant, masker) = (&access.tool.grant, access.session.masker().current());
    let mut action = format!("A request of the plugin {}", access.tool.call.plugin);
    if let Some(origin) = hop.redirected_by.last() {
        action += &format!(", redirected by {origin}");
    }
    // Only to have the request laid out. Its rule is not shown.
    let unheld = Hold::confirmed(request, Rule::Writes);
    let shown = [(hold.unwrap_or(&unheld), request)];
    let about = (&*grant.calls()[0].tool, hop.url.as_str(), &*action);
    let mut question = Hold::question(&shown, about, grant.policy(), &masker);
    if let Some(first) = pending.first() {
        // A mode that says `confirm` means every time.
        question.kinds.clear();
        if hold.is_none() {
            question.zone = first.question().zone;
        }
    }

    let is_leak = hold.is_some_and(Hold::is_leak);
    let limit = if is_leak {
        MAX_LEAK_CHARS
    } else {
        MAX_HEADER_CHARS
    };
    let quoted = |text: &str| quoted_value(&masker.mask(text), limit);
    let lines = &mut question.requests[0];
    for (name, value) in &hop.headers {
        let is_hidden =
            !is_leak && CREDENTIAL_HEADERS.contains(&name.as_str()) && !Secrets::mentioned(value);
        let value = if is_hidden {
            "[masked]".into()
        } else {
            quoted(value)
        };
        *lines += &format!("\nHeader {}: {value}", masker.mask(name));
    }
    // The list of fields leaves out files and what is named like a credential.
    if is_leak && (hop.url.query().is_some() || hop.url.path().len() > MAX_HEADER_CHARS) {
        *lines += &format!("\nWhole URL: {}", quoted(hop.url.as_str()));
    }
    if is_leak && !hop.body.is_empty() {
        *lines += &format!(
            "\nWhole body: {}",
            quoted(&String::from_utf8_lossy(&hop.body))
        );
    }
    question
}

/// A call that has had a refusal gets no more questions, so a plugin cannot wear a person down.
pub async fn ask(access: &Access, question: Question) -> Answer {
    if access.denials() > 0 {
        return Answer::Unavailable(Some("this call has already had a refusal".into()));
    }
    let _pause = access.call.clock.pause();
    let _one_at_a_time = access.call.asking.lock().await;
    access.call.ask(question).await
}
