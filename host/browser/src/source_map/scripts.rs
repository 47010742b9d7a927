//! Asks the browser which scripts a document has. That takes a debugger, which is on only meanwhile.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::debugger::{DisableParams, EnableParams};
use tokio::time::Instant;

use crate::cdp::{Link, Untyped};
use crate::events::{CallFrame, Event, ParsedScript, Realm, RealmKey, Subscriber};
use crate::page::Pages;

const MAX_SCRIPTS: usize = 10_000;
const MAX_REALMS: usize = 8;

/// Guards the scripts that are being listed, with the CDP session that they are wanted from.
#[derive(Default)]
struct Incoming(Mutex<Option<(String, Vec<ParsedScript>)>>);

impl Subscriber for Incoming {
    fn on_event(&self, event: &Event) {
        if let Event::ScriptParsed(script) = event
            && let Some((session, scripts)) = &mut *self.0.lock()
            && *session == script.session
            && scripts.len() < MAX_SCRIPTS
        {
            scripts.push((**script).clone());
        }
    }
}

/// Dropping it turns the debugger off.
pub struct Debugger {
    link: Link,
    incoming: Arc<Incoming>,
}

impl Debugger {
    /// Returns it with the scripts that are alive.
    pub async fn start(pages: &Pages, link: &Link) -> Option<(Self, Vec<ParsedScript>)> {
        let debugger = Self {
            link: link.clone(),
            incoming: pages.subscriber(),
        };
        *debugger.incoming.0.lock() = Some((link.session()?.into(), Vec::new()));
        // A page's `debugger` statement must not stop it.
        let skip = json!({ "skip": true });
        link.fire(Untyped::new("Debugger.setSkipAllPauses", skip));
        link.run(EnableParams::default()).await.ok()?;
        let (_, scripts) = debugger.incoming.0.lock().take()?;
        Some((debugger, scripts))
    }

    pub fn is_for(&self, realm: &Realm) -> bool {
        self.link.session() == realm.link.session()
    }

    pub async fn source(&self, script: &ParsedScript) -> Option<String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Source {
            script_source: String,
        }
        let asking = Untyped::new("Debugger.getScriptSource", json!({ "scriptId": script.id }));
        let source: Source = self.link.ask(asking).await.ok()?;
        Some(source.script_source)
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        self.link.fire(DisableParams {});
        *self.incoming.0.lock() = None;
    }
}

/// The scripts of the realms that were asked last.
#[derive(Default)]
pub struct Listings(VecDeque<Listing>);

struct Listing {
    realm: RealmKey,
    at: Instant,
    scripts: Vec<ParsedScript>,
}

impl Listings {
    /// Keeps the realm's earlier scripts, which the browser may have let go since.
    pub fn add(&mut self, realm: &RealmKey, at: Instant, mut scripts: Vec<ParsedScript>) {
        let known = self.0.iter().position(|it| it.realm == *realm);
        if let Some(earlier) = known.and_then(|known| self.0.remove(known)) {
            let ids: HashSet<_> = scripts.iter().map(|it| it.id.clone()).collect();
            scripts.extend((earlier.scripts.into_iter()).filter(|it| !ids.contains(&it.id)));
            scripts.truncate(MAX_SCRIPTS);
        }
        self.0.truncate(MAX_REALMS - 1);
        self.0.push_front(Listing {
            realm: realm.clone(),
            at,
            scripts,
        });
    }

    /// Whether a new listing could tell more about a frame of a message from that moment.
    pub fn may_lack(&self, realm: &RealmKey, frame: &CallFrame, at: Instant) -> bool {
        let is_known = frame.script.is_some() && self.find(realm, frame).is_some();
        !is_known && self.of(realm).is_none_or(|listing| listing.at < at)
    }

    /// A frame's script. One that is known only by its URL may have had several versions: then
    /// this is the newest, and the flag is set.
    pub fn find(&self, realm: &RealmKey, frame: &CallFrame) -> Option<(&ParsedScript, bool)> {
        let mut scripts = self.of(realm)?.scripts.iter();
        if let Some(id) = &frame.script {
            return Some((scripts.find(|script| script.id == *id)?, false));
        }
        let place = (frame.line, frame.column);
        let named =
            scripts.filter(|it| it.url == frame.url && it.start <= place && place <= it.end);
        let newest = (named.clone()).max_by_key(|it| it.id.parse::<u64>().unwrap_or(0))?;
        let has_others = named.into_iter().any(|it| it.hash != newest.hash);
        Some((newest, has_others))
    }

    fn of(&self, realm: &RealmKey) -> Option<&Listing> {
        self.0.iter().find(|listing| listing.realm == *realm)
    }
}
