//! What one call has used up, and what a person has approved for it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::capabilities::Capability;
use crate::gate::Gesture;
use crate::origin::Origin;

/// Shared by the grants of one call. The lock guards the whole record, so
/// that two actions cannot both take the one that force allows.
#[derive(Debug, Default)]
pub(super) struct Usage(Mutex<Record>);

#[derive(Debug, Default)]
struct Record {
    force_withdrawn: bool,
    red_action_used: bool,
    red_request_used: bool,
    drag: Drag,
    /// A person approved a red action, and with it the one request that it makes.
    red_approved: bool,
    /// Each capability that a person approved, with the origin.
    approvals: Vec<(Capability, Option<Origin>)>,
}

/// A drag is one action, from its start through every judgement of its drop.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum Drag {
    #[default]
    None,
    Started,
    /// It is the call's red action.
    Red,
}

impl Usage {
    pub fn withdraw_force(&self) {
        self.lock().force_withdrawn = true;
    }

    pub fn is_force_withdrawn(&self) -> bool {
        self.lock().force_withdrawn
    }

    /// Notes that input is about to be judged.
    pub fn begin_input(&self, gesture: Gesture) {
        match gesture {
            Gesture::Drag => self.lock().drag = Drag::Started,
            Gesture::Drop => {}
            _ => self.lock().drag = Drag::None,
        }
    }

    /// Takes the call's one red action. Returns false if another action has it.
    pub fn take_red_action(&self) -> bool {
        let mut record = self.lock();
        if record.red_action_used {
            return record.drag == Drag::Red;
        }
        record.red_action_used = true;
        if record.drag == Drag::Started {
            record.drag = Drag::Red;
        }
        true
    }

    pub fn release_red_action(&self) {
        let mut record = self.lock();
        (record.red_action_used, record.red_approved) = (false, false);
        if record.drag == Drag::Red {
            record.drag = Drag::Started;
        }
    }

    /// Takes the call's one red request. Returns false if it is already used.
    pub fn take_red_request(&self) -> bool {
        !std::mem::replace(&mut self.lock().red_request_used, true)
    }

    pub fn approve(&self, capability: Capability, at: Option<Origin>, is_red: bool) {
        let mut record = self.lock();
        record.red_approved |= is_red;
        record.approvals.push((capability, at));
    }

    pub fn any_approval(&self, test: impl Fn(Capability, Option<&Origin>) -> bool) -> bool {
        self.lock()
            .approvals
            .iter()
            .any(|(capability, at)| test(*capability, at.as_ref()))
    }

    /// Whether the approval of a red action covers a request from a frame at this origin.
    pub fn covers_red_request(&self, at: Option<&Origin>) -> bool {
        let record = self.lock();
        record.red_approved
            && record
                .approvals
                .last()
                .is_some_and(|(_, origin)| origin.as_ref() == at)
    }

    fn lock(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
