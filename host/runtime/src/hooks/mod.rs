//! Runs plugins' hooks: after a load, before an action and before a write.
//!
//! Each run is a small call of its own, with its plugin's grant, a clock and a record of its
//! steps. So nothing that it does or is denied counts as the doing of the tool that it interrupts.

mod after_load;
mod facts;
mod guards;
mod instance;
mod lines;
mod write_queue;

use std::sync::{Arc, Weak};

use futures::future::BoxFuture;
use tabwarden_access::{CallAuthorizer, HookRunner, PendingAction, PendingWrite};
use tabwarden_browser::Guarding;

use self::after_load::Loads;
use self::instance::Runner;
use self::lines::Lines;
use self::write_queue::WriteQueue;
use crate::plugins::Registry;
use crate::services::Services;
use crate::sessions::Slot;
use crate::{HookEvent, Principal};

/// The hooks as one session has them.
pub(crate) struct SessionHooks {
    registry: Arc<Registry>,
    runner: Runner,
    loads: Loads,
    writes: WriteQueue,
}

impl SessionHooks {
    pub fn new(
        host: Weak<Services>,
        registry: Arc<Registry>,
        slot: &Arc<Slot>,
        principal: Principal,
        session_id: String,
    ) -> Self {
        Self {
            registry,
            runner: Runner {
                host,
                slot: Arc::downgrade(slot),
                principal,
                session_id,
                lines: Lines::default(),
                unprompted_audits: Default::default(),
            },
            loads: Loads::default(),
            writes: WriteQueue::default(),
        }
    }
}

impl HookRunner for SessionHooks {
    fn after_load<'a>(&'a self, call: &'a Arc<CallAuthorizer>) -> Option<BoxFuture<'a, ()>> {
        let hooks = self.registry.hooks(HookEvent::AfterLoad);
        if hooks.is_empty() {
            return None;
        }
        let slot = self.runner.slot.upgrade()?;
        self.loads.next(&hooks, &slot, call)?;
        Some(Box::pin(async move {
            self.loads.run(&self.runner, &hooks, &slot, call).await;
        }))
    }

    fn guards_actions(&self) -> bool {
        self.registry.has_guards(HookEvent::BeforeAction)
    }

    fn before_action<'a>(
        &'a self,
        call: &'a Arc<CallAuthorizer>,
        action: PendingAction,
    ) -> Guarding<'a> {
        Box::pin(
            async move { guards::judge_action(&self.registry, &self.runner, call, &action).await },
        )
    }

    fn before_write<'a>(
        &'a self,
        call: Option<&'a Arc<CallAuthorizer>>,
        write: PendingWrite<'a>,
    ) -> Option<Guarding<'a>> {
        guards::judge_write(&self.registry, &self.runner, &self.writes, call, write)
    }

    fn lines(&self) -> Vec<String> {
        self.runner.lines.peek()
    }

    fn take_lines(&self) -> Vec<String> {
        self.runner.lines.take()
    }
}
