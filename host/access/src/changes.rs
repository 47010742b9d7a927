//! What third-party plugins have changed in a session for good. The host says it in the result,
//! whatever they return. A bundled tool that the client called does what it was told, and says so.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::Mutex;
use tabwarden_browser::emulation::{self, Settings};
use tabwarden_browser::routes::Routes;
use tabwarden_browser::{Error, Event, Result, Session, Subscriber};
use tabwarden_text::line;

use crate::access::Access;

/// For words that a plugin chose, which must not crowd out the rest of a line.
const MAX_NAME_CHARS: usize = 100;
const MAX_LISTED_ROUTES: usize = 2;
/// A result cuts a long line, which would hide its last changes.
const CLAUSES_PER_LINE: usize = 4;
const MAX_NOTICES: usize = 8;

/// One thing that stays as it is between calls. The order is that of a line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Aspect {
    Size,
    ColorScheme,
    /// By its kind.
    Recording(String),
    /// All that is emulated beyond those.
    Emulation,
    Route(u32),
}

#[derive(Clone, PartialEq)]
struct Value {
    words: String,
    /// Tells apart two values that have the same words.
    detail: String,
}

struct Change {
    /// The last one that changed it.
    plugin: String,
    before: Option<Value>,
    after: Option<Value>,
}

/// Guards what no result has said yet.
#[derive(Default)]
struct Unsaid(Mutex<Pending>);

#[derive(Default)]
struct Pending {
    changes: BTreeMap<Aspect, Change>,
    /// What cannot be undone, each with its plugin.
    effects: BTreeSet<(String, String)>,
    notices: Vec<String>,
}

/// Notes how the session's settings differ when it is dropped, so an error or a cancel hides nothing.
pub struct Watch<'a> {
    access: &'a Access,
    before: BTreeMap<Aspect, Value>,
}

/// Hold it during an import that may change the size, emulation, routes or recordings.
#[must_use]
pub fn watch(access: &Access) -> Watch<'_> {
    let before = settings(&access.session);
    Watch { access, before }
}

/// Notes a change that cannot be compared, in words such as "cleared the console", and passes its
/// outcome on.
pub fn note<T>(access: &Access, effect: &'static str, outcome: Result<T>) -> Result<T> {
    let words = match &outcome {
        Ok(_) => effect.into(),
        Err(Error::Timeout(_) | Error::Failed(_)) => format!("may have {effect}"),
        Err(_) => return outcome,
    };
    if let Some(plugin) = third_party(access) {
        let unsaid = access.session.subscriber::<Unsaid>();
        unsaid.0.lock().effects.insert((plugin.into(), words));
    }
    outcome
}

/// Logs a change that took no decision.
pub fn log(access: &Access, what: String) {
    access.tool.audit.changed(what, &access.session.site());
}

/// Adds a whole line of the host's to the result.
pub(crate) fn say(access: &Access, line: String) {
    let unsaid = access.session.subscriber::<Unsaid>();
    let notices = &mut unsaid.0.lock().notices;
    if notices.len() < MAX_NOTICES && !notices.contains(&line) {
        notices.push(line);
    }
}

/// The lines for a result, not yet masked. With `take`, they count as said.
pub fn lines(session: &Session, take: bool) -> Vec<String> {
    let unsaid = session.subscriber::<Unsaid>();
    let mut pending = unsaid.0.lock();
    let lines = pending.lines();
    if take {
        *pending = Pending::default();
    }
    lines
}

fn third_party(access: &Access) -> Option<&str> {
    let calls = access.tool.grant.calls();
    let innermost = calls.iter().rfind(|call| !call.bundled)?;
    Some(&innermost.plugin)
}

fn settings(session: &Session) -> BTreeMap<Aspect, Value> {
    let mut all = BTreeMap::new();
    let mut add = |aspect, words: String, detail| all.insert(aspect, Value { words, detail });
    let (emulated, start) = emulation::settings_of(session);
    let size = emulated.viewport(start);
    let size = format!("{}x{}", size.width, size.height);
    add(Aspect::Size, size, String::new());
    if let Some(scheme) = emulated.color_scheme {
        add(Aspect::ColorScheme, scheme.name().into(), String::new());
    }
    let rest = Settings {
        width: None,
        height: None,
        color_scheme: None,
        ..emulated
    };
    let summary = rest.summary(start);
    if !summary.is_empty() {
        add(Aspect::Emulation, summary, format!("{rest:?}"));
    }
    for each in session.recorder().list() {
        let state = if each.is_running {
            "started"
        } else {
            "stopped"
        };
        let kind = each.kind.to_string();
        add(Aspect::Recording(kind), state.into(), each.path);
    }
    for entry in session.subscriber::<Routes>().list() {
        let name = session.masker().mask(&entry.rule.name());
        let words = format!(
            "{:?} ({})",
            line(&name, MAX_NAME_CHARS),
            entry.rule.outcome()
        );
        add(Aspect::Route(entry.id), words, String::new());
    }
    all
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let session = &self.access.session;
        let (after, unsaid) = (settings(session), session.subscriber::<Unsaid>());
        let changes = &mut unsaid.0.lock().changes;
        for aspect in self.before.keys().chain(after.keys()) {
            let (before, after) = (self.before.get(aspect), after.get(aspect));
            if before == after {
                continue;
            }
            // What a bundled tool sets takes the place of a plugin's change.
            let Some(plugin) = third_party(self.access) else {
                changes.remove(aspect);
                continue;
            };
            let change = changes.entry(aspect.clone()).or_insert_with(|| Change {
                plugin: String::new(),
                before: before.cloned(),
                after: None,
            });
            (change.plugin, change.after) = (plugin.into(), after.cloned());
        }
        changes.retain(|_, change| change.before != change.after);
    }
}

impl Subscriber for Unsaid {
    fn on_event(&self, event: &Event) {
        // The settings have gone with the tabs.
        if matches!(event, Event::Closed) {
            self.0.lock().changes.clear();
        }
    }
}

impl Pending {
    fn lines(&self) -> Vec<String> {
        let mut by_plugin = BTreeMap::<&str, (Vec<String>, Vec<String>)>::new();
        for (plugin, effect) in &self.effects {
            by_plugin.entry(plugin).or_default().0.push(effect.clone());
        }
        for (aspect, change) in &self.changes {
            let (clauses, routes) = by_plugin.entry(&change.plugin).or_default();
            match aspect {
                Aspect::Route(_) => routes.push(clause(aspect, change)),
                _ => clauses.push(clause(aspect, change)),
            }
        }
        let mut lines = Vec::new();
        for (plugin, (mut clauses, routes)) in by_plugin {
            let more = routes.len().saturating_sub(MAX_LISTED_ROUTES);
            clauses.extend(routes.into_iter().take(MAX_LISTED_ROUTES));
            clauses.extend((more > 0).then(|| format!("added or removed {more} more")));
            for some in clauses.chunks(CLAUSES_PER_LINE) {
                let some = some.join("; ");
                lines.push(format!("The plugin {plugin} changed this session: {some}."));
            }
        }
        lines.extend(self.notices.iter().cloned());
        lines
    }
}

fn clause(aspect: &Aspect, change: &Change) -> String {
    let [before, after] =
        [&change.before, &change.after].map(|value| value.as_ref().map(|it| it.words.as_str()));
    let (old, new) = (before.unwrap_or_default(), after.unwrap_or_default());
    match (aspect, after) {
        (Aspect::Size, _) => format!("resized the viewport from {old} to {new}"),
        (Aspect::ColorScheme, Some(_)) => format!("set the color scheme to {new}"),
        (Aspect::ColorScheme, None) => "reset the color scheme".into(),
        (Aspect::Recording(kind), _) => {
            format!("{} recording the {kind}", after.unwrap_or("stopped"))
        }
        (Aspect::Emulation, Some(_)) => format!("set emulation to {}", line(new, MAX_NAME_CHARS)),
        (Aspect::Emulation, None) => format!("stopped emulating {}", line(old, MAX_NAME_CHARS)),
        (Aspect::Route(_), Some(_)) => format!("added the route {new}"),
        (Aspect::Route(_), None) => format!("removed the route {old}"),
    }
}
