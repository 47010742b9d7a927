//! The hooks that a plugin declares.

use std::fmt;

use serde::{Deserialize, Serialize};
use tabwarden_policy::{Capabilities, Capability};

use super::ComponentError;
use super::declared::{capabilities, check_words};
use crate::sandbox::{DescribedEvent, DescribedHook};
use crate::text;

const MAX_HOOKS: usize = 16;

/// One hook, as its plugin describes it.
#[derive(Debug, Clone, PartialEq)]
pub struct HookSpec {
    pub name: String,
    pub description: String,
    pub event: HookEvent,
    pub needs: Vec<Capability>,
}

/// When a hook runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HookEvent {
    AfterLoad,
    BeforeAction,
    BeforeWrite,
}

impl HookSpec {
    /// What it cannot start without: its event's own capability, and those that it declares of the `imported`.
    pub fn required(&self, imported: &[Capability]) -> Capabilities {
        let declared = self.needs.iter().filter(|it| imported.contains(it));
        declared.copied().collect::<Capabilities>() | self.event.implied()
    }
}

impl HookEvent {
    /// Whether a hook of this event can refuse something.
    pub fn is_guard(self) -> bool {
        self != Self::AfterLoad
    }

    /// The capability that its facts take. The host adds it, so a plugin need not import it.
    pub fn implied(self) -> Capability {
        match self {
            Self::AfterLoad | Self::BeforeAction => Capability::PageRead,
            Self::BeforeWrite => Capability::NetworkRead,
        }
    }

    /// All that a hook of this event can call. `capture` is no mere reading, since it resizes.
    pub(crate) fn usable(self) -> Capabilities {
        let own = Capability::Store | Capability::Http;
        let reading = Capabilities::all().iter().filter(|it| it.only_reads());
        match self {
            Self::AfterLoad => Capabilities::all(),
            Self::BeforeAction => (reading.collect::<Capabilities>() - Capability::Capture) | own,
            Self::BeforeWrite => own,
        }
    }
}

impl fmt::Display for HookEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredHook {
    name: String,
    description: String,
    event: HookEvent,
    needs: Vec<String>,
}

impl From<DescribedHook> for StoredHook {
    fn from(hook: DescribedHook) -> Self {
        Self {
            name: hook.name,
            description: hook.description,
            event: match hook.event {
                DescribedEvent::AfterLoad => HookEvent::AfterLoad,
                DescribedEvent::BeforeAction => HookEvent::BeforeAction,
                DescribedEvent::BeforeWrite => HookEvent::BeforeWrite,
            },
            needs: hook.needs,
        }
    }
}

pub(super) fn check(stored: Vec<StoredHook>) -> Result<Vec<HookSpec>, ComponentError> {
    let mut specs = Vec::new();
    for hook in stored {
        let spec = check_one(&hook, &specs).map_err(|problem| ComponentError::InvalidHook {
            hook: text::line(&hook.name, 80),
            problem: text::line(&problem, 400),
        })?;
        specs.push(spec);
    }
    Ok(specs)
}

fn check_one(hook: &StoredHook, earlier: &[HookSpec]) -> Result<HookSpec, String> {
    check_words(&hook.name, &hook.description)?;
    if earlier.len() == MAX_HOOKS {
        return Err(format!("a plugin has at most {MAX_HOOKS} hooks"));
    }
    if earlier.iter().any(|other| other.name == hook.name) {
        return Err("the plugin has two hooks of that name".into());
    }
    let (needs, event) = (capabilities(&hook.needs)?, hook.event);
    let allowed = event.usable() | event.implied();
    if let Some(forbidden) = needs.iter().find(|it| !allowed.contains(**it)) {
        let usable: Vec<_> = event.usable().iter().map(Capability::name).collect();
        return Err(format!(
            "a {event} hook cannot use {forbidden}, but only {}. Take {forbidden} out of its needs, or do that work in a tool or an after-load hook",
            usable.join(", ")
        ));
    }
    Ok(HookSpec {
        name: hook.name.clone(),
        description: text::printable(&hook.description).into_owned(),
        event,
        needs,
    })
}
