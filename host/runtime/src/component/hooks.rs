//! The hooks that a plugin declares.

use std::fmt;

use serde::{Deserialize, Serialize};
use tabwarden_policy::Capability;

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
    Ok(HookSpec {
        name: hook.name.clone(),
        description: text::printable(&hook.description).into_owned(),
        event: hook.event,
        needs: capabilities(&hook.needs)?,
    })
}
