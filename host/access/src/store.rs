//! The way to a plugin's store. It belongs to no site, and it carries the label of private sites
//! from the client that changes it to each client that uses it later.

use tabwarden_audit::AuditSubject;
use tabwarden_browser::{Error, Result};
use tabwarden_policy::{Capability, Decision, PrivateOrigins};
use tabwarden_system::{FileProblem, PluginStore, StoreError, StoreReply};
use tabwarden_text::line;

use crate::access::Access;
use crate::changes;

const MAX_SITES_CHARS: usize = 200;

/// One authorized operation.
struct Operation<'a> {
    access: &'a Access,
    plugin: &'a str,
    store: PluginStore,
    decision: Decision,
}

pub async fn get(access: &Access, key: String) -> Result<Option<String>> {
    let operation = Operation::authorize(access, false).await?;
    operation.finish(operation.store.get(key).await)
}

pub async fn set(access: &Access, key: String, value: String) -> Result<()> {
    let operation = Operation::authorize(access, true).await?;
    operation.finish(operation.store.set(key, value, shown(access)).await)?;
    operation.note_change();
    Ok(())
}

pub async fn delete(access: &Access, key: String) -> Result<bool> {
    let operation = Operation::authorize(access, true).await?;
    let was_there = operation.finish(operation.store.delete(key, shown(access)).await)?;
    if was_there {
        operation.note_change();
    }
    Ok(was_there)
}

pub async fn keys(access: &Access, prefix: String) -> Result<Vec<String>> {
    let operation = Operation::authorize(access, false).await?;
    operation.finish(operation.store.keys(prefix).await)
}

/// The private sites whose content a plugin could have by now.
fn shown(access: &Access) -> Vec<String> {
    let all = PrivateOrigins::default();
    all.add_all(&access.call.shown);
    all.add_all(&access.call.idle.traffic.exposure.shown);
    all.list()
}

impl<'a> Operation<'a> {
    async fn authorize(access: &'a Access, changes: bool) -> Result<Self> {
        let (call, tool) = (&access.call, &access.tool);
        let plugin = &tool.call.plugin;
        access.check(tool.grant.require(Capability::Store), "")?;
        let question = format!("Read and change the store of the plugin {plugin}");
        let verdict = tool.grant.decide_again(Capability::Store, "", &question);
        let decision = access.check(call.resolve(verdict).await, "")?;
        let stores = (call.idle.stores.as_ref())
            .ok_or_else(|| Error::Failed("This server has no folder for stores.".into()))?;
        let operation = Self {
            store: stores.store(plugin, tool.call.bundled),
            access,
            plugin,
            decision,
        };
        // A key can hold a private site's text as well as a value can, so the log has neither.
        let verb = if changes { "change" } else { "read" };
        operation.record(format!("{verb} the store of {plugin}"))?;
        Ok(operation)
    }

    /// Labels the client before the plugin learns anything.
    fn finish<T>(&self, reply: StoreReply<T>) -> Result<T> {
        let (call, plugin) = (&self.access.call, self.plugin);
        if PrivateOrigins::from_list(&reply.private).is_none() {
            return Err(self.unusable(&FileProblem::Damaged));
        }
        let before = call.shown.list();
        reply.private.iter().for_each(|origin| call.show(origin));
        let mut gained = call.shown.list();
        gained.retain(|origin| !before.contains(origin) && reply.private.contains(origin));
        if let Some(sites) = listed(&gained) {
            self.say(format!(
                "The store of the plugin {plugin} may hold what was read on a private site ({sites}), so that site's limits now apply to this client."
            ));
            self.record(format!(
                "label the client with {sites}, from the store of {plugin}"
            ))?;
        }
        if let Some(sites) = listed(&reply.added) {
            self.say(format!(
                "The store of the plugin {plugin} may now hold what was read on a private site ({sites}). That site's limits apply to each client that uses the store, until an operator deletes it."
            ));
            self.note_change();
            self.record(format!("mark the store of {plugin} as private to {sites}"))?;
        }
        reply.result.map_err(|error| match error {
            StoreError::File(problem) => self.unusable(&problem),
            limit => Error::Invalid(limit.to_string()),
        })
    }

    /// The result says so too, since a plugin may take an error for an empty store.
    fn unusable(&self, problem: &FileProblem) -> Error {
        let message = format!(
            "The store of the plugin {} (stores/{} in Tabwarden's data folder) {problem}",
            self.plugin,
            self.store.name()
        );
        self.say(message.clone());
        Error::Failed(message)
    }

    fn say(&self, line: String) {
        changes::say(self.access, line);
    }

    /// For the list of what ran before a refusal. A hook's list is in every result, where this
    /// would be noise.
    fn note_change(&self) {
        if self.access.is_in_hook() {
            return;
        }
        let step = format!("change the store of {}", self.plugin);
        self.access.call.steps.lock().add_once(&step);
    }

    fn record(&self, what: String) -> Result<()> {
        let recorded = self.access.tool.audit.allowed_once(&self.decision, what);
        Ok(recorded.map_err(|it| self.access.call.deny(it, AuditSubject::default()))?)
    }
}

fn listed(origins: &[String]) -> Option<String> {
    (!origins.is_empty()).then(|| line(&origins.join(", "), MAX_SITES_CHARS))
}
