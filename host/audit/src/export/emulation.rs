//! Emulation as Playwright's options: in `test.use` where they hold from the first page on, and
//! otherwise through the helper `emulate`.

use std::collections::BTreeSet;

use super::file::File;
use super::history::was_undone;
use super::source::{list, literal};
use crate::{Action, Emulation, Event, Record};

/// Playwright fixes these when it makes a context. Those of one group are set together.
const FIXED: [&[&str]; 3] = [
    &["deviceScaleFactor", "isMobile", "hasTouch", "userAgent"],
    &["locale"],
    &["timezoneId"],
];
/// Playwright has no option for these.
const THROTTLING: [&str; 2] = ["network", "cpu"];
/// How much longer a test gets when it is throttled.
const THROTTLED_SECONDS: i64 = 60;

/// A camera or a microphone would be the machine's own, where the session had a made-up one.
const KNOWN_PERMISSIONS: [&str; 4] = [
    "clipboard-read",
    "clipboard-write",
    "geolocation",
    "notifications",
];

/// An option's name, and its value as source.
type Setting = (&'static str, String);

#[derive(Default)]
pub(super) struct Emulated {
    /// The entries of `test.use`.
    pub initial: Vec<String>,
    /// Whether the helper has set something that a new tab needs too.
    pub is_per_tab: bool,
    /// The options that `test.use` sets.
    used: Vec<&'static str>,
    /// How many changes come before the first page.
    early: usize,
    /// The last whole record of emulation.
    logged: Emulation,
}

impl Emulated {
    pub fn plan(records: &[&Record]) -> Self {
        let done = records.iter().enumerate().filter_map(|(at, record)| {
            let is_done = matches!(record.event, Event::Allowed { .. })
                && !was_undone(record, &records[at + 1..]);
            record.action.as_ref().filter(|_| is_done)
        });
        let (mut plan, mut logged) = (Self::default(), Emulation::default());
        let (mut first, mut later, mut has_page, mut has_closed) =
            (Vec::<Setting>::new(), Vec::new(), false, false);
        let mut is_reopened = false;
        for action in done {
            is_reopened |= has_closed;
            has_closed |= *action == Action::Close;
            match changes(&mut logged, action) {
                Some(settings) if has_page => {
                    later.extend(settings.into_iter().map(|(name, _)| name))
                }
                Some(settings) => {
                    plan.early += 1;
                    first.retain(|(name, _)| settings.iter().all(|(new, _)| new != name));
                    first.extend(settings);
                }
                None => has_page |= matches!(action, Action::Open { .. } | Action::NewTab { .. }),
            }
        }
        let changes_later = |name: &str| {
            (FIXED.iter())
                .any(|group| group.contains(&name) && group.iter().any(|it| later.contains(it)))
        };
        // The options of `test.use` would outlast the closing of a session.
        first
            .retain(|(name, _)| !is_reopened && !THROTTLING.contains(name) && !changes_later(name));
        plan.used = first.iter().map(|(name, _)| *name).collect();
        let defaults = settings(&Emulation::default());
        first.retain(|setting| !defaults.contains(setting));
        plan.initial = first.iter().map(entry).collect();
        // Only one override of the locale can be in force, and Playwright has its own by default.
        let sets_locale = |record: &&Record| matches!(&record.action, Some(Action::Emulate { settings }) if settings.locale.is_some());
        if !plan.used.contains(&"locale") && records.iter().any(sets_locale) {
            plan.initial.push("locale: ''".into());
        }
        // A session with routes bypasses service workers, whose answers no route would see.
        if (records.iter()).any(|record| {
            matches!(
                (&record.event, &record.action),
                (Event::Allowed { .. }, Some(Action::Route { .. }))
            )
        }) {
            plan.initial.push("serviceWorkers: 'block'".into());
        }
        plan
    }

    /// The statement for an action that changes what is emulated, which may be empty. None for any other.
    pub fn change(&mut self, action: &Action, file: &mut File) -> Option<String> {
        if *action == Action::Close {
            self.is_per_tab = false;
        }
        let mut settings = changes(&mut self.logged, action)?;
        if settings.iter().any(|(name, _)| *name == "permissions") {
            for name in self
                .logged
                .permissions
                .iter()
                .filter(|name| !is_known(name))
            {
                file.warn(&format!(
                    "Not repeated: the permission {name}, which Playwright cannot emulate"
                ));
            }
        }
        if let Some(left) = self.early.checked_sub(1) {
            self.early = left;
            settings.retain(|(name, _)| !self.used.contains(name));
        }
        if settings
            .iter()
            .any(|(name, value)| THROTTLING.contains(name) && value != "null")
        {
            file.extra_seconds += THROTTLED_SECONDS;
        }
        let is_by_protocol = |name: &&str| {
            THROTTLING.contains(name) || FIXED.iter().any(|group| group.contains(name))
        };
        if settings.iter().any(|(name, _)| is_by_protocol(name)) {
            file.warn("Not repeated in full: this emulation may miss a pop-up's first page, workers and cross-site frames");
        }
        if settings.is_empty() {
            return Some(String::new());
        }
        self.is_per_tab = true;
        let entries: Vec<_> = settings.iter().map(entry).collect();
        Some(format!(
            "await emulate(page, {{ {} }});",
            entries.join(", ")
        ))
    }
}

/// What an action sets, if it is one that emulates.
fn changes(logged: &mut Emulation, action: &Action) -> Option<Vec<Setting>> {
    match action {
        Action::Emulate { settings: new } => {
            let before = settings(&std::mem::replace(logged, (**new).clone()));
            Some(
                settings(new)
                    .into_iter()
                    .filter(|it| !before.contains(it))
                    .collect(),
            )
        }
        Action::Viewport { width, height } => {
            logged.viewport = Some((*width, *height));
            Some(vec![("viewport", viewport(logged))])
        }
        // Logs that have no record of emulation have the color scheme in these words.
        Action::Other { what } => {
            let scheme = what
                .strip_prefix("use the ")?
                .strip_suffix(" color scheme")?;
            logged.color_scheme = Some(scheme.into());
            Some(vec![("colorScheme", literal(scheme))])
        }
        Action::Close => {
            *logged = Emulation::default();
            None
        }
        _ => None,
    }
}

fn settings(of: &Emulation) -> Vec<Setting> {
    let or_null = |value: Option<String>| value.unwrap_or_else(|| "null".into());
    let text = |text: &Option<String>| or_null(text.as_deref().map(literal));
    let place =
        |(latitude, longitude)| format!("{{ latitude: {latitude}, longitude: {longitude} }}");
    let network = of.network.filter(|it| !it.offline).map(|it| {
        format!(
            "{{ latency: {}, downloadThroughput: {}, uploadThroughput: {} }}",
            it.latency_ms, it.download, it.upload
        )
    });
    let named = of
        .permissions
        .iter()
        .map(String::as_str)
        .filter(|name| is_known(name));
    // A place comes with the permission to read it.
    let permissions: BTreeSet<_> = named.chain(of.geolocation.map(|_| "geolocation")).collect();
    let motion = if of.reduced_motion == Some(true) {
        "reduce"
    } else {
        "no-preference"
    };
    vec![
        ("viewport", viewport(of)),
        ("deviceScaleFactor", of.scale.unwrap_or(1.0).to_string()),
        ("isMobile", of.mobile.to_string()),
        ("hasTouch", of.touch.to_string()),
        ("userAgent", text(&of.user_agent)),
        ("locale", text(&of.locale)),
        ("timezoneId", text(&of.timezone)),
        ("geolocation", or_null(of.geolocation.map(place))),
        ("permissions", list(permissions.into_iter().map(literal))),
        (
            "offline",
            of.network.is_some_and(|it| it.offline).to_string(),
        ),
        ("network", or_null(network)),
        (
            "cpu",
            or_null(
                of.cpu
                    .filter(|rate| *rate > 1.0)
                    .map(|rate| rate.to_string()),
            ),
        ),
        (
            "colorScheme",
            literal(of.color_scheme.as_deref().unwrap_or("light")),
        ),
        ("reducedMotion", literal(motion)),
    ]
}

fn viewport(of: &Emulation) -> String {
    let (width, height) = of.viewport.unwrap_or((1280, 720));
    format!("{{ width: {width}, height: {height} }}")
}

fn is_known(permission: &str) -> bool {
    KNOWN_PERMISSIONS.contains(&permission)
}

fn entry((name, value): &Setting) -> String {
    format!("{name}: {value}")
}
