//! Gives each new document of the current tab to each `after-load` hook, once.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tabwarden_access::{CallAuthorizer, CallHooks, Error, Intent};
use tabwarden_browser::LoadedDocument;
use tabwarden_policy::{Objection, cap};

use super::instance::{Instance, Runner};
use crate::plugins::Hook;
use crate::sandbox::{HookInput, HookLoad, Linked};
use crate::sessions::Slot;

/// Far more than can be open at once.
const MAX_TABS: usize = 500;
/// Ends the turn of a hook on a page that keeps replacing itself.
const MAX_RUNS_IN_A_ROW: usize = 3;

/// Guards, for each tab, its last document and the hooks that have had it.
#[derive(Default)]
pub(super) struct Loads(Mutex<BTreeMap<u32, (u64, Vec<String>)>>);

impl Loads {
    /// The current document, and the first of `hooks` that is to get it.
    pub fn next<'a>(
        &self,
        hooks: &'a [Hook],
        slot: &Slot,
        call: &CallAuthorizer,
    ) -> Option<(&'a Hook, LoadedDocument)> {
        let (loaded, policy) = (slot.session.loaded_document()?, &slot.idle.policy);
        // The call's own clock stands still for hooks, so this is what ends a wait on a page that reloads.
        if *call.hook_time.lock() > call.clock.limit().max(policy.limits().after_load) {
            return None;
        }
        let is_due = |hook: &&Hook| {
            !self.has_had(hook, &loaded)
                && policy.is_in_origins(&hook.required(), &loaded.site)
                && (policy.general_grant("", false).sees(&loaded.site)).is_ok()
        };
        Some((hooks.iter().find(is_due)?, loaded))
    }

    pub async fn run(
        &self,
        runner: &Runner,
        hooks: &[Hook],
        slot: &Slot,
        call: &Arc<CallAuthorizer>,
    ) {
        let _pause = call.clock.pause();
        let (mut hooks, mut runs) = (hooks.to_vec(), Vec::new());
        while let Some((hook, _)) = self.next(&hooks, slot, call) {
            let (hook, label) = (hook.clone(), hook.label());
            let linked = runner.link(&hook, Some(call)).await;
            slot.session.wait_until_parsed().await;
            let has_acted = match self.next(std::slice::from_ref(&hook), slot, call) {
                Some((_, loaded)) => {
                    self.mark(&hook, &loaded);
                    let (has_acted, used) =
                        run_one(runner, &hook, linked, slot, call, &loaded).await;
                    *call.hook_time.lock() += used;
                    if has_acted && has_left(slot, &loaded) {
                        withdraw_force(runner, &label, call);
                    }
                    has_acted
                }
                None => false,
            };
            // A hook does not get the page that it has led to, or it could go on for ever.
            if let Some(loaded) = slot.session.loaded_document().filter(|_| has_acted) {
                self.mark(&hook, &loaded);
            }
            runs.push(label.clone());
            if runs.iter().filter(|it| **it == label).count() == MAX_RUNS_IN_A_ROW {
                hooks.retain(|it| it.label() != label);
            }
        }
    }

    fn has_had(&self, hook: &Hook, loaded: &LoadedDocument) -> bool {
        let tabs = self.0.lock();
        let known = tabs.get(&loaded.tab).filter(|it| it.0 == loaded.document);
        known.is_some_and(|(_, hooks)| hooks.contains(&hook.label()))
    }

    fn mark(&self, hook: &Hook, loaded: &LoadedDocument) {
        let mut tabs = self.0.lock();
        if tabs.len() > MAX_TABS {
            tabs.pop_first();
        }
        let (document, hooks) = tabs.entry(loaded.tab).or_default();
        if std::mem::replace(document, loaded.document) != loaded.document {
            hooks.clear();
        }
        hooks.push(hook.label());
    }
}

fn has_left(slot: &Slot, loaded: &LoadedDocument) -> bool {
    let now = slot.session.loaded_document();
    now.is_none_or(|now| (now.tab, &now.site) != (loaded.tab, &loaded.site))
}

/// Otherwise a hook could aim the agent's force at a page that the agent has not seen.
fn withdraw_force(runner: &Runner, hook: &str, call: &CallAuthorizer) {
    let called = call.tools.lock()[0].clone();
    if called.grant.forced() {
        called.grant.withdraw_force();
        let clause = "left the page, so this call's force no longer counts. Look at the new page before you force anything.";
        runner.lines.remark(hook, clause);
    }
}

/// Returns whether it did anything, and the time that it took. However it ends is only a line.
async fn run_one(
    runner: &Runner,
    hook: &Hook,
    linked: Result<Arc<Linked>, Objection>,
    slot: &Slot,
    call: &Arc<CallAuthorizer>,
    loaded: &LoadedDocument,
) -> (bool, Duration) {
    let mut used = (false, Duration::ZERO);
    let running = async {
        let linked = linked?;
        let grant = slot.idle.policy.grant(hook.required(), false);
        grant.start().map_err(Objection::Denied)?;
        let mut instance = runner.start(hook, Some(call), &[&loaded.site], false)?;
        let hooks = Arc::new(CallHooks(instance.authorizer().clone()));
        let _handed_over = (slot.session).hand_over(hooks, format!("Hook {}", hook.label()));
        let load = describe(&instance, loaded).await?;
        let outcome = instance.run(&linked, &HookInput::Load(load)).await;
        used = (instance.has_acted(), instance.authorizer().clock.used());
        outcome
    };
    if let Err(objection) = running.await {
        let clause = slot.session.masker().mask(&clause(&objection));
        runner.lines.remark(&hook.label(), &clause);
    }
    used
}

async fn describe(instance: &Instance<'_>, loaded: &LoadedDocument) -> Result<HookLoad, Objection> {
    let reading = async {
        let permit = (instance
            .access()
            .authorize::<cap::PageRead>(Intent::default()))
        .await?;
        let tab = permit.tab().await?;
        tab.page_info(None).await
    };
    let page = reading.await.map_err(|error| match error {
        Error::Refused(refusal) => Objection::Denied(*refusal),
        error => Objection::Failed(error.to_string()),
    })?;
    Ok(HookLoad {
        url: page.url,
        title: page.title,
        facts: vec![("tab".into(), loaded.tab.to_string())],
    })
}

fn clause(objection: &Objection) -> String {
    match objection {
        Objection::Denied(refusal) if refusal.force_would_help() => {
            format!("was refused: {} A hook never has force.", refusal.reason())
        }
        Objection::Denied(refusal) => format!("was refused: {refusal}"),
        Objection::Stopped { cause, advice } => format!("was stopped: {cause}. {advice}"),
        Objection::NotLoaded(why) => format!("did not run: {why}"),
        Objection::Failed(words) | Objection::Refused(words) => format!("failed: {words}"),
        Objection::Forbidden(_) | Objection::Busy | Objection::Running => "did not run.".into(),
    }
}
