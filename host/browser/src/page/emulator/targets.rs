//! Keeps each of a session's targets at the session's settings.

use std::collections::HashMap;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;
use tabwarden_cdp::page::ScriptIdentifier;
use tabwarden_cdp::{browser, network, page, runtime};

use super::commands::{Commands, Kind, Receipts, stand_ins};
use super::renewal::Renewal;
use super::settings::{Permission, Settings};
use crate::cdp::Link;
use crate::notes::Line;
use crate::options::Viewport;

#[derive(Default)]
pub struct Emulator {
    pub settings: Settings,
    /// Whether results name the settings. A size or a scheme for a screenshot is not named by itself.
    pub is_announced: bool,
    /// A function for the page's own world, which does what the browser has no command for.
    pub script: &'static str,
    /// By CDP session.
    targets: HashMap<String, Tracked>,
    renewal: Option<Renewal>,
}

#[derive(Clone)]
pub struct Target {
    pub link: Link,
    pub kind: Kind,
    pub tab: u32,
    /// Whether its context is the session's alone. A permission in any other would reach a
    /// person's own tabs, which have no emulated place.
    pub has_own_context: bool,
    /// Whether a service worker of the user's may answer its requests.
    pub uses_users_worker: bool,
}

struct Tracked {
    target: Target,
    has_hint_headers: bool,
    /// The id of the script that its new documents get.
    script: Option<BoxFuture<'static, Option<ScriptIdentifier>>>,
}

impl Emulator {
    /// Sets up a new target, which is still paused. `is_popup` says that a page opened it.
    pub fn adopt(&mut self, target: Target, is_popup: bool, start: Viewport) {
        let (settings, none) = (&self.settings, Settings::default());
        let mut tracked = Tracked {
            has_hint_headers: is_popup && settings.device.is_some(),
            script: None,
            target,
        };
        let receipts = &mut Receipts::new();
        let mut commands = tracked.target.commands(receipts);
        if commands.kind == Kind::Tab && settings.device.is_none() && !settings.is_resized() {
            commands.metrics(settings, start);
        }
        commands.process_wide(settings.locale.as_deref(), settings.timezone.as_deref());
        if tracked.has_hint_headers {
            commands.hint_headers(Some(settings));
        }
        tracked.change((&none, settings), start, self.script, receipts);
        let session = tracked.target.link.session().unwrap_or_default();
        self.targets.insert(session.to_owned(), tracked);
    }

    /// Sends the new settings to every target, and returns the receipts of one tab's.
    pub fn change(&mut self, new: Settings, start: Viewport, tab: u32) -> Receipts {
        self.renewal = None;
        let old = std::mem::replace(&mut self.settings, new);
        let new = &self.settings;
        let (mut wanted, mut others) = (Receipts::new(), Receipts::new());
        // First everywhere, since only the target that set one of these can change it.
        let cleared = |old: &Option<String>, new| (old.is_some() && old != new).then_some("");
        for tracked in self.targets.values() {
            tracked.target.commands(&mut others).process_wide(
                cleared(&old.locale, &new.locale),
                cleared(&old.timezone, &new.timezone),
            );
        }
        for tracked in self.targets.values_mut() {
            let target = &tracked.target;
            let is_wanted = target.tab == tab && target.kind.has_document();
            let receipts = if is_wanted { &mut wanted } else { &mut others };
            (target.commands(receipts))
                .process_wide(new.locale.as_deref(), new.timezone.as_deref());
            tracked.change((&old, new), start, self.script, receipts);
        }
        wanted
    }

    /// Grants permissions in the session's own context, after every tab has its place.
    pub fn grant(&self, browser: &Link, context: &str, before: &Settings) -> Receipts {
        let granted = |settings: &Settings| -> Vec<Permission> {
            let all = settings.permissions.iter().copied();
            all.filter(|it| it.is_safe_to_grant()).collect()
        };
        let (old, new) = (granted(before), granted(&self.settings));
        let browser_context_id = Some(browser::BrowserContextId::from(context.to_owned()));
        let mut receipts = Receipts::new();
        if old.iter().any(|it| !new.contains(it)) {
            let browser_context_id = browser_context_id.clone();
            let reset = browser::ResetPermissionsParams { browser_context_id };
            receipts.push(browser.run(reset).boxed());
        }
        for permission in new.iter().filter(|_| old != new) {
            let grant = browser::SetPermissionParams {
                permission: browser::PermissionDescriptor::new(permission.name()),
                setting: browser::PermissionSetting::Granted,
                origin: None,
                browser_context_id: browser_context_id.clone(),
            };
            receipts.push(browser.run(grant).boxed());
        }
        receipts
    }

    /// Sets the locale and the time zone again in every target.
    pub fn renew(&mut self) {
        let (locale, zone) = (self.settings.locale.clone(), self.settings.timezone.clone());
        if locale.is_none() && zone.is_none() {
            return;
        }
        let targets = Vec::from_iter(self.targets.values().map(|it| it.target.clone()));
        self.renewal = Some(Renewal::start(move || {
            for target in &targets {
                (target.commands(&mut Receipts::new()))
                    .process_wide(locale.as_deref(), zone.as_deref());
            }
        }));
    }

    /// A target's own frame has a new document.
    pub fn navigated(&mut self, link: &Link) {
        let tracked = link.session().and_then(|it| self.targets.get_mut(it));
        if let Some(tracked) = tracked {
            tracked.drop_hint_headers();
        }
        self.renew();
    }

    /// A picture beyond the viewport gives a headless browser's tab its mouse back.
    pub fn renew_touch(&self, tab: u32) {
        let targets = self.targets.values().map(|tracked| &tracked.target);
        for target in targets.filter(|it| it.tab == tab && it.kind.has_document()) {
            if self.settings.has_touch() {
                target.commands(&mut Receipts::new()).touch(true);
            }
        }
    }

    pub fn remove(&mut self, session: &str) {
        if self.targets.remove(session).is_some() {
            self.renew();
        }
    }

    pub fn remove_tab(&mut self, tab: u32) {
        self.targets.retain(|_, tracked| tracked.target.tab != tab);
    }

    pub fn remove_all(&mut self) {
        self.targets.clear();
        self.renewal = None;
    }

    /// Whether a page gets what it asked for, by the kinds of `page/prompts.rs`.
    pub fn answers_prompt(&self, kind: &str) -> bool {
        let permission = match kind {
            "location" => Permission::Geolocation,
            "notifications" => Permission::Notifications,
            _ => return false,
        };
        self.settings.permissions.contains(&permission)
    }

    pub fn closing_line(&self, start: Viewport) -> Option<Line> {
        let summary = self.is_announced.then(|| self.settings.summary(start));
        let summary = summary.filter(|summary| !summary.is_empty())?;
        Some(Line::new(format!("Emulating: {summary}.")))
    }
}

impl Target {
    fn commands<'a>(&'a self, receipts: &'a mut Receipts) -> Commands<'a> {
        Commands {
            link: &self.link,
            kind: self.kind,
            receipts,
        }
    }
}

impl Tracked {
    fn change(
        &mut self,
        (old, new): (&Settings, &Settings),
        start: Viewport,
        script: &str,
        receipts: &mut Receipts,
    ) {
        if old == new {
            return;
        }
        if old.device.is_some() && old.device != new.device {
            self.drop_hint_headers();
        }
        let target = &self.target;
        target.commands(receipts).change(old, new, start);
        if target.uses_users_worker && old.network != new.network {
            // That worker is not emulated, so it would fetch for a page that is offline.
            let bypass = network::SetBypassServiceWorkerParams::new(new.network.is_some());
            target.link.fire(bypass);
        }
        let given = |settings| stand_ins(settings, target.has_own_context);
        let (given, before, none) = (
            given(new),
            given(old),
            stand_ins(&Settings::default(), true),
        );
        if given != before {
            self.run_script(script, &given, given != none);
        }
    }

    /// Runs it in the target's documents now and, if it `stays`, in those to come.
    fn run_script(&mut self, script: &str, given: &Value, stays: bool) {
        let (link, source) = (self.target.link.clone(), format!("({script})({given})"));
        if !self.target.kind.has_document() {
            return link.fire(runtime::EvaluateParams::new(source));
        }
        let added = link.call(page::AddScriptToEvaluateOnNewDocumentParams {
            run_immediately: Some(true),
            ..page::AddScriptToEvaluateOnNewDocumentParams::new(source)
        });
        let added = added.map(|answer| Some(answer.ok()?.identifier)).boxed();
        let mut stale = Vec::from_iter(self.script.replace(added));
        stale.extend(self.script.take_if(|_| !stays));
        for id in stale {
            let link = link.clone();
            tokio::spawn(async move {
                if let Some(id) = id.await {
                    link.fire(page::RemoveScriptToEvaluateOnNewDocumentParams::new(id));
                }
            });
        }
    }

    fn drop_hint_headers(&mut self) {
        if std::mem::take(&mut self.has_hint_headers) {
            (self.target.commands(&mut Receipts::new())).hint_headers(None);
        }
    }
}
