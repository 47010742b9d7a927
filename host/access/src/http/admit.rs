//! Decides whether one hop may leave.

use tabwarden_audit::AuditSubject;
use tabwarden_policy::{
    Answer, Capability, Cause, Decision, Hold, Leak, Mode, Pending, Refusal, Request,
    RequestVerdict, Rule, Unapproved, Url, Verdict, Zone, is_workspace_url,
};

use super::hop::Hop;
use super::question;
use crate::access::Access;
use crate::plugin_hooks::guard_own_write;

pub struct Admitted {
    pub was_asked: bool,
    /// The private site whose content it may carry, with a person's approval.
    pub leak: Option<Leak>,
}

/// What the policy has said of a hop that it does not refuse.
#[derive(Default)]
struct Needs {
    decisions: Vec<Decision>,
    pending: Vec<Pending>,
    hold: Option<Hold>,
    leak: Option<Leak>,
}

impl Needs {
    fn add(&mut self, verdict: Verdict) -> Result<(), Refusal> {
        match verdict {
            Verdict::Allow(decision) => self.decisions.push(decision),
            Verdict::Ask(pending) => self.pending.push(pending),
            Verdict::Refuse(refusal) => return Err(refusal),
        }
        Ok(())
    }
}

/// The addresses that a name resolves to are judged as they are dialled.
pub fn check_address(access: &Access, url: &Url) -> Result<(), Refusal> {
    access.tool.grant.host(url)?;
    if is_workspace_url(url) {
        return Err(Refusal {
            zone: Zone::Black,
            capability: Some(Capability::Http),
            rule: Rule::ReservedEndpoint,
            cause: Cause::WorkspaceHost.into(),
        });
    }
    access.call.idle.policy.admits(url)
}

/// Decides, asks a person if the policy says so, and logs an approval. The caller logs a refusal.
pub async fn admit(access: &Access, hop: &Hop, request: &Request) -> Result<Admitted, Refusal> {
    let needs = judge(access, hop, request)?;
    guard_own_write(&access.call, &access.tool.call.plugin, request).await?;
    approve(access, hop, request, needs).await
}

fn judge(access: &Access, hop: &Hop, request: &Request) -> Result<Needs, Refusal> {
    let (grant, url, mut needs) = (&access.tool.grant, hop.url.as_str(), Needs::default());
    needs.add(match hop.redirected_by.is_empty() {
        true => grant.decide(Capability::Http, url, ""),
        false => grant.decide_again(Capability::Http, url, ""),
    })?;
    // A response is the site's content, whether or not its pages are among the plugin's origins.
    let reader = grant.for_client();
    if let Err(withheld) = reader.sees(url) {
        match reader.decide(Capability::PageRead, url, "") {
            Verdict::Ask(pending) => needs.pending.push(pending),
            _ => return Err(withheld),
        }
    }
    match grant.request(request, url) {
        RequestVerdict::Free(_) => {}
        RequestVerdict::Held(hold) => needs.hold = Some(hold),
        // The approval of a red control covers what its page sends, and not what a plugin does.
        RequestVerdict::Judged(Verdict::Allow(it)) if it.mode == Mode::Confirm => {
            needs.hold = Some(Hold::confirmed(request, it.rule));
        }
        RequestVerdict::Judged(verdict) => needs.add(verdict)?,
    }
    Ok(needs)
}

/// One question covers all that the hop needs a person for.
async fn approve(
    access: &Access,
    hop: &Hop,
    request: &Request,
    mut needs: Needs,
) -> Result<Admitted, Refusal> {
    let held = &access.call.idle.traffic.held;
    needs.leak = access.call.leak_to(hop.url.as_str());
    if let Some(leak) = (needs.leak.clone()).filter(|_| needs.leak != hop.leak_approved) {
        needs.hold = Some(Hold::leak(request, leak));
    }
    let is_remembered = |hold: &mut Hold| hold.kind().is_some_and(|it| held.is_remembered(it));
    let remembered = needs.hold.take_if(is_remembered);
    (needs.decisions).extend(remembered.map(|hold| hold.approved(true)));

    let was_asked = needs.hold.is_some() || !needs.pending.is_empty();
    if was_asked {
        let question = question::about(access, hop, request, needs.hold.as_ref(), &needs.pending);
        let may_remember = !question.kinds.is_empty();
        let answer = question::ask(access, question).await;
        if let Some(hold) = needs.hold {
            Unapproved::of(&answer).map_or(Ok(()), |why| Err(hold.refusal(why)))?;
            if let Some(kind) = hold
                .kind()
                .filter(|_| may_remember && answer == Answer::Remembered)
            {
                held.remember(kind.clone());
            }
            needs.decisions.push(hold.approved(false));
        }
        for pending in needs.pending {
            needs.decisions.push(pending.answer(answer.clone())?);
        }
    }
    for decision in &needs.decisions {
        let subject = AuditSubject::request(None, &hop.method, &hop.url);
        access.tool.audit.allowed(decision, subject)?;
    }
    Ok(Admitted {
        was_asked,
        leak: needs.leak,
    })
}
