//! One run of one hook.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use futures::future::{BoxFuture, ready};
use parking_lot::Mutex;
use tabwarden_access::{Access, CallAuthorizer, Client, HookCall, ToolRights};
use tabwarden_audit::{CallAudit, Caller};
use tabwarden_policy::{Answer, Objection, Question};

use super::lines::Lines;
use crate::call::{RunningCall, RunningTool, link, mask_visible};
use crate::plugins::Hook;
use crate::sandbox::{self, Fault, HookInput, HookVerdict, Linked};
use crate::services::Services;
use crate::sessions::Slot;
use crate::{HookEvent, Principal};

/// A hook's words are cut far shorter. This bounds the work of masking them.
const MAX_WORDS_BYTES: usize = 64 << 10;

/// Starts the hooks of one session.
pub(super) struct Runner {
    pub host: Weak<Services>,
    pub slot: Weak<Slot>,
    pub principal: Principal,
    pub session_id: String,
    pub lines: Lines,
    /// Guards one record for each guard and build, for the writes that pages send by themselves. It
    /// skips repeats, or a heartbeat would fill the log.
    pub unprompted_audits: Mutex<HashMap<(String, String), Arc<CallAudit>>>,
}

/// Dropping it reports what the hook did, however it has ended.
pub(super) struct Instance<'a> {
    hook: &'a Hook,
    lines: &'a Lines,
    tool: Arc<RunningTool>,
    is_ok: bool,
}

/// The client as a hook has it.
struct HookClient {
    label: String,
    /// None where nobody may be asked.
    client: Option<Arc<dyn Client>>,
}

impl Runner {
    /// Compiles a hook's plugin if need be, while the call's clock stands still.
    pub async fn link(
        &self,
        hook: &Hook,
        call: Option<&Arc<CallAuthorizer>>,
    ) -> Result<Arc<Linked>, Objection> {
        let host = self.host.upgrade().ok_or_else(ended)?;
        let linked = match call {
            Some(call) => {
                let _pause = call.clock.pause();
                link(&host, &hook.plugin, &*call.client).await
            }
            None => hook.plugin.link(host.cache_dir.as_deref()).await,
        };
        linked.map_err(|error| Objection::NotLoaded(error.to_string()))
    }

    /// Starts the hook's clock. `parent` is the call that it interrupts, and `sites` are those that
    /// its facts tell of. `is_unprompted` says that no action caused its event.
    pub fn start<'a>(
        &'a self,
        hook: &'a Hook,
        parent: Option<&Arc<CallAuthorizer>>,
        sites: &[&str],
        is_unprompted: bool,
    ) -> Result<Instance<'a>, Objection> {
        let (host, slot) = (self.host.upgrade().zip(self.slot.upgrade())).ok_or_else(ended)?;
        let (spec, policy) = (hook.spec(), &slot.idle.policy);
        let digest = &hook.plugin.info.inspection.digest;
        let new_audit = |callers| {
            let caller = Caller {
                session: self.session_id.clone(),
                plugin: hook.plugin.name().into(),
                digest: digest.clone(),
                tool: spec.name.clone(),
                hook: Some(spec.event.to_string()),
                callers,
                ..Caller::default()
            };
            (host.sessions).audit(&self.principal, caller, slot.session.masker())
        };
        let audit = match parent.filter(|_| !is_unprompted) {
            Some(call) => new_audit(call.tool().audit.chain()),
            None => {
                let mut audits = self.unprompted_audits.lock();
                let known = audits.entry((hook.label(), digest.clone()));
                known.or_insert_with(|| new_audit(Vec::new())).clone()
            }
        };
        let rights = Arc::new(ToolRights {
            call: hook.requested(),
            grant: policy.grant(hook.requested(), false),
            not_imported: hook.not_imported(),
            audit,
            digest: digest.clone(),
        });
        let (is_guard, limits) = (spec.event.is_guard(), policy.limits());
        // A write may wait for a guard while a person has a question open, so a guard asks nobody.
        let asks_through = parent.filter(|_| !is_guard);
        let client = Arc::new(HookClient {
            label: hook.label(),
            client: asks_through.map(|call| call.client.clone()),
        });
        let hook_call = HookCall {
            label: hook.label(),
            limit: if is_guard {
                limits.guard
            } else {
                limits.after_load
            },
            parent: parent.map(Arc::as_ref),
            may_ask: asks_through.is_some(),
            sites,
        };
        let authorizer =
            CallAuthorizer::for_hook(slot.idle.clone(), client, rights.clone(), hook_call);
        let running = RunningCall {
            toolbox: host.registry.loaded(),
            host,
            principal: self.principal.clone(),
            session_id: self.session_id.clone(),
            slot,
            authorizer,
            notices: Default::default(),
            wanted: Default::default(),
        };
        Ok(Instance {
            hook,
            lines: &self.lines,
            tool: RunningTool::new(running.into(), rights),
            is_ok: false,
        })
    }
}

impl Instance<'_> {
    pub fn access(&self) -> &Access {
        &self.tool.access
    }

    pub fn authorizer(&self) -> &Arc<CallAuthorizer> {
        &self.tool.call.authorizer
    }

    pub fn has_acted(&self) -> bool {
        let mut steps = self.authorizer().steps.lock();
        steps.end_in_doubt();
        !steps.steps().is_empty()
    }

    /// Keeps the hook's line, if it has one. A hook that was denied something is not believed.
    pub async fn run(&mut self, linked: &Linked, input: &HookInput) -> Result<(), Objection> {
        let (call, clock) = (&self.tool.call, &self.authorizer().clock);
        let memory = call.principal.policy().limits().memory_bytes;
        let answer = tokio::select! {
            biased;
            answer = sandbox::call_hook(linked, self.tool.clone(), memory, input) => answer,
            () = clock.expired() => Err(Fault::Deadline(clock.limit())),
            () = call.slot.ended.cancelled() => return Err(ended()),
        };
        let event = self.hook.spec().event;
        if let Some(denial) = self.authorizer().steps.lock().denial.clone() {
            let forbidden = denial.capability.filter(|it| !event.usable().contains(*it));
            return Err(forbidden.map_or(Objection::Denied(denial), Objection::Forbidden));
        }
        match answer {
            Ok(Ok(HookVerdict::Proceed)) => {}
            Ok(Ok(HookVerdict::Note(words))) => {
                self.lines.quote(&self.hook.label(), &self.mask(&words));
            }
            Ok(Ok(HookVerdict::Refuse(words))) => {
                return Err(Objection::Refused(self.mask(&words)));
            }
            Ok(Err(words)) => return Err(Objection::Failed(self.mask(&words))),
            Err(fault) => {
                return Err(Objection::Stopped {
                    cause: self.mask(&fault.to_string()),
                    advice: advice(&fault, event),
                });
            }
        }
        self.is_ok = true;
        Ok(())
    }

    pub fn mask(&self, words: &str) -> String {
        let words = &words[..words.floor_char_boundary(MAX_WORDS_BYTES)];
        mask_visible(words, |text| self.access().mask(text).into())
    }
}

impl Drop for Instance<'_> {
    fn drop(&mut self) {
        let authorizer = self.authorizer();
        authorizer.ended.cancel();
        // A tool that was running inside the hook has been dropped with it.
        let inner: Vec<_> = authorizer.tools.lock().drain(1..).collect();
        (inner.iter().rev()).for_each(|tool| tool.audit.finished(false, ""));
        if self.has_acted() {
            let steps = authorizer.steps.lock().steps();
            let steps = Vec::from_iter(steps.iter().map(|step| self.mask(step)));
            self.lines.did(&self.hook.label(), &steps);
            let site = self.tool.call.slot.session.site();
            self.tool.rights.audit.finished(self.is_ok, &site);
        }
    }
}

impl Client for HookClient {
    fn approve(&self, mut question: Question) -> BoxFuture<'_, Answer> {
        let Some(client) = &self.client else {
            let cause = "a guard cannot wait for a person".into();
            return Box::pin(ready(Answer::Unavailable(Some(cause))));
        };
        question.tool = format!("hook {}", self.label);
        client.approve(question)
    }

    fn progress(&self, message: &str) {
        if let Some(client) = &self.client {
            client.progress(&format!("Hook {}: {message}", self.label));
        }
    }
}

fn advice(fault: &Fault, event: HookEvent) -> &'static str {
    match (fault, event) {
        (Fault::Deadline(_), HookEvent::AfterLoad) => {
            "If it needs longer, raise `after_load_seconds` under [limits] in the policy."
        }
        (Fault::Deadline(_), _) => {
            "If it needs longer, raise `guard_seconds` under [limits] in the policy."
        }
        _ => fault.advice(),
    }
}

fn ended() -> Objection {
    Objection::Stopped {
        cause: "its session had ended".into(),
        advice: "Make the call again.",
    }
}
