//! Puts an action or a write to each guard in turn. The first that refuses, or gives no verdict, decides.

use std::sync::Arc;

use tabwarden_access::{CallAuthorizer, PendingAction, PendingWrite};
use tabwarden_browser::Guarding;
use tabwarden_policy::{Call, Guarded, Objection, Refusal, Veto};

use super::facts;
use super::instance::Runner;
use super::write_queue::WriteQueue;
use crate::HookEvent;
use crate::plugins::{Hook, Registry};
use crate::sessions::Slot;

/// A write waits for its turn for at most this many of a guard's time limits.
const WAIT_IN_LIMITS: u32 = 5;

pub(super) async fn judge_action(
    registry: &Registry,
    runner: &Runner,
    call: &Arc<CallAuthorizer>,
    action: &PendingAction,
) -> Result<(), Refusal> {
    let (event, policy, masker) = (
        HookEvent::BeforeAction,
        &call.idle.policy,
        &call.idle.masker,
    );
    let (of, sites) = (Guarded::Action(action.words.clone()), [&*action.url]);
    let gets = |guard: &Call| facts::gets_action(policy, guard, action);
    refuse_for_lost(registry, event, &of, gets)?;
    for guard in registry
        .hooks(event)
        .iter()
        .filter(|it| gets(&it.required()))
    {
        let judging = async {
            facts::require_sight(policy, &guard.required(), event.implied(), &sites)
                .map_err(Objection::Denied)?;
            let linked = runner.link(guard, Some(call)).await?;
            let mut instance = runner.start(guard, Some(call), &sites, false)?;
            instance
                .run(&linked, &facts::of_action(action, masker))
                .await
        };
        judging.await.map_err(|it| veto(guard, &of, it))?;
    }
    Ok(())
}

/// None if no guard gets it.
pub(super) fn judge_write<'a>(
    registry: &'a Registry,
    runner: &'a Runner,
    queue: &'a WriteQueue,
    call: Option<&'a Arc<CallAuthorizer>>,
    write: PendingWrite<'a>,
) -> Option<Guarding<'a>> {
    let event = HookEvent::BeforeWrite;
    if !registry.has_guards(event) {
        return None;
    }
    let slot = runner.slot.upgrade()?;
    let gets = |guard: &Call| facts::gets_write(&slot.idle.policy, guard, write);
    let of = Guarded::Write(write.request.summary(""));
    if let Err(refusal) = refuse_for_lost(registry, event, &of, gets) {
        return Some(Box::pin(std::future::ready(Err(refusal))));
    }
    let (mut guards, running) = (registry.hooks(event), call.map_or(&[][..], |it| &it.hooks));
    // The write that a running guard is judging holds the turn.
    let has_turn = guards.iter().any(|it| running.contains(&it.label()));
    guards.retain(|it| gets(&it.required()) && running.last() != Some(&it.label()));
    let first = guards.first()?.clone();
    Some(Box::pin(async move {
        let busy = || veto(&first, &of, Objection::Busy);
        let place = queue.enter(write.is_unprompted()).ok_or_else(busy)?;
        // Compiling counts against no wait. A failure shows as the guard is run.
        for guard in &guards {
            let _ = runner
                .link(guard, call.filter(|_| !write.is_unprompted()))
                .await;
        }
        let timeout = slot.idle.policy.limits().guard * WAIT_IN_LIMITS;
        let _turn = match has_turn {
            true => None,
            false => Some(place.turn(timeout).await.ok_or_else(busy)?),
        };
        for guard in &guards {
            let judging = ask_about_write(runner, guard, &slot, call, write);
            judging.await.map_err(|it| veto(guard, &of, it))?;
        }
        Ok(())
    }))
}

async fn ask_about_write(
    runner: &Runner,
    guard: &Hook,
    slot: &Slot,
    call: Option<&Arc<CallAuthorizer>>,
    write: PendingWrite<'_>,
) -> Result<(), Objection> {
    if call.is_some_and(|call| call.hooks.contains(&guard.label())) {
        return Err(Objection::Running);
    }
    let (policy, required, sites) = (&slot.idle.policy, guard.required(), facts::sites_of(write));
    facts::require_sight(policy, &required, guard.spec().event.implied(), &sites)
        .map_err(Objection::Denied)?;
    let linked = runner.link(guard, None).await?;
    let input = facts::of_write(policy, &required, write, &slot.idle.masker);
    let mut instance = runner.start(guard, call, &sites, write.is_unprompted())?;
    instance.run(&linked, &input).await
}

fn refuse_for_lost(
    registry: &Registry,
    event: HookEvent,
    of: &Guarded,
    gets: impl Fn(&Call) -> bool,
) -> Result<(), Refusal> {
    let lost = registry.lost_guards(event).find(|lost| gets(&lost.call));
    lost.map_or(Ok(()), |lost| {
        Err(Refusal::of_guard(Veto {
            plugin: lost.call.plugin.clone(),
            guard: lost.call.plugin.clone(),
            of: of.clone(),
            objection: Objection::NotLoaded(lost.error.to_string()),
        }))
    })
}

fn veto(guard: &Hook, of: &Guarded, objection: Objection) -> Refusal {
    Refusal::of_guard(Veto {
        plugin: guard.plugin.name().into(),
        guard: guard.label(),
        of: of.clone(),
        objection,
    })
}
