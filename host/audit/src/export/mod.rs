//! A session as a Playwright test.

mod actions;
mod assertions;
mod emulation;
mod file;
mod history;
mod patterns;
mod routes;
mod source;

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use tabwarden_policy::{Capability, Url, is_workspace_url};

use self::emulation::Emulated;
use self::file::File;
use self::history::{is_blocked_write, was_undone};
use self::source::{address_pattern, locator, route_pattern, typed};
use crate::call::was_cut;
use crate::varying::Run;
use crate::{Action, Check, Event, Record, Seen};

/// Playwright's own limit for an assertion, in seconds.
const DEFAULT_TIMEOUT: i64 = 5;
/// The most for what the agent only saw, and for what it waited for.
const MAX_SEEN_TIMEOUT: i64 = 30;
const MAX_WAIT_TIMEOUT: i64 = 600;

pub struct Export {
    pub source: String,
    /// What the test leaves out. Each is also a comment in it.
    pub warnings: Vec<String>,
}

/// Writes one session's records as a test file. What was refused or failed is
/// left out. None if no action is left.
pub fn playwright_test(records: &[&Record]) -> Option<Export> {
    let mut test = Test {
        emulated: Emulated::plan(records),
        ..Test::default()
    };
    for (index, record) in records.iter().enumerate() {
        let later = &records[index + 1..];
        match (&record.event, &record.action) {
            (Event::Allowed { .. }, Some(Action::Request { .. })) => {}
            (Event::Allowed { .. }, Some(_)) if was_undone(record, later) => {
                test.doubted = Some((record.call, "an action that failed"));
            }
            (Event::Allowed { capability, .. }, Some(action)) => {
                test.act(record, action, *capability)
            }
            (Event::Refused { .. }, Some(action @ Action::Request { .. })) => {
                test.note_block(record, action)
            }
            (Event::Saw(seen), _) => test.assert_seen(record, &history::lasting(seen, later)),
            (Event::Checked { check, holds: true }, _) => test.assert_check(record, check),
            (Event::Checked { check, .. }, _) if !history::is_confirmed(record, later) => {
                test.file.warn(&format!(
                    "Not asserted: that {check}, since it was not so when it was checked"
                ));
            }
            (Event::Finished { ok: true }, _) => test.arrive(&record.url),
            _ => {}
        }
    }
    test.last_action?;
    test.place_answers();
    Some(
        test.file
            .finish(&records.first()?.caller.session, &test.emulated.initial),
    )
}

#[derive(Default)]
struct Test {
    file: File,
    /// Where the last action's line is, since a dialog's handler must precede its cause.
    last_action: Option<usize>,
    acted_at: Timestamp,
    /// The answers to the dialogs of the last action.
    answers: Vec<String>,
    /// The source of the drag that has begun, and its hold in milliseconds.
    dragged: Option<(String, u32)>,
    /// The pattern of the last address that was asserted.
    address: String,
    /// The tab that `page` is, if that is known.
    tab: Option<u32>,
    emulated: Emulated,
    /// The arguments that remove each route, by its id.
    routes: BTreeMap<u32, String>,
    routes_added: usize,
    serves_workspace: bool,
    /// What the agent typed or mocked.
    supplied: Vec<String>,
    /// A call whose page may show the effects of something that the test does not repeat.
    doubted: Option<(u64, &'static str)>,
    /// The assertions since the last action.
    asserted: BTreeSet<String>,
    has_noted_block: bool,
}

impl Test {
    fn act(&mut self, record: &Record, action: &Action, capability: Option<Capability>) {
        self.doubted
            .take_if(|(call, _)| *call != record.call || history::is_input(action));
        if action.clone().texts().iter().any(|text| was_cut(text)) {
            return self.file.warn(&format!(
                "Not repeated: {action}, since the log has only the start of its text"
            ));
        }
        self.supplied.extend(history::supplied(action));
        if let Some(lines) = self.emulated.change(action, &mut self.file) {
            if !lines.is_empty() {
                self.push_action(record, lines);
            }
            return;
        }
        match self.statement(record, action, capability) {
            Ok(Some(line)) => self.push_action(record, line),
            Ok(None) => self.acted_at = record.time,
            Err(what) => self.file.warn(&format!("Not repeated: {what}")),
        }
    }

    fn push_action(&mut self, record: &Record, line: String) {
        self.place_answers();
        self.last_action = Some(self.file.lines.len());
        self.file.lines.push(line);
        self.acted_at = record.time;
        self.asserted.clear();
    }

    fn statement(
        &mut self,
        record: &Record,
        action: &Action,
        capability: Option<Capability>,
    ) -> Result<Option<String>, String> {
        let on = record.element.as_ref().map(locator);
        match action {
            Action::Dialog { accept, text, .. } => {
                let text = text
                    .as_ref()
                    .map(|text| typed(text, &mut self.file.variables));
                self.answers.push(match accept {
                    true => format!("accept({})", text.unwrap_or_default()),
                    false => "dismiss()".into(),
                });
                self.asserted.clear();
                return Ok(None);
            }
            Action::Drag { hold_ms } => {
                self.dragged = on.map(|on| (on, *hold_ms));
                return Ok(None);
            }
            Action::Drop => {
                return match self.dragged.take().zip(on) {
                    Some(((source, 0), on)) => Ok(Some(format!("await {source}.dragTo({on});"))),
                    Some(((source, hold), on)) => {
                        Ok(Some(format!("await holdAndDrag({source}, {on}, {hold});")))
                    }
                    None => Err("a drag, since one of its ends is not known".into()),
                };
            }
            Action::Route { route } => {
                self.routes_added += 1;
                let (line, arguments) = routes::add(
                    route,
                    self.routes_added,
                    record.caller.force,
                    &mut self.file,
                );
                self.routes.insert(route.id, arguments);
                return Ok(Some(line));
            }
            Action::Unroute { ids } => {
                let removed = ids.iter().filter_map(|id| self.routes.remove(id));
                let lines =
                    removed.map(|arguments| format!("await page.context().unroute({arguments});"));
                return Ok(lines.reduce(|all, line| format!("{all}\n  {line}")));
            }
            Action::Command { .. } => return Err(action.to_string()),
            Action::Other { what } if history::changes_state(what, capability) => {
                return Err(what.clone());
            }
            Action::Other { .. } => return Ok(None),
            Action::Upload { via: Some(via), .. } if via == "chooser" => {
                // The wait for the chooser must begin before the click that opens it.
                if let Some(click) = self.last_action.and_then(|at| self.file.lines.get_mut(at)) {
                    click.insert_str(0, "chooser = page.waitForEvent('filechooser');\n  ");
                }
            }
            _ => {}
        }
        let mut line = actions::statement(action, on, &mut self.file.variables)?;
        if let Action::Open { url } | Action::NewTab { url: Some(url) } = action {
            let is_served = Url::parse(url).is_ok_and(|url| is_workspace_url(&url));
            if is_served && !std::mem::replace(&mut self.serves_workspace, true) {
                line.insert_str(0, &routes::serve_workspace(self.routes.values()));
            }
        }
        match action {
            Action::Close => {
                (self.tab, self.serves_workspace) = (None, false);
                self.routes.clear();
            }
            Action::NewTab { .. } if self.emulated.is_per_tab => {
                self.tab = None;
                line = line.replacen("newPage();", "newPage();\n  await emulate(page, {});", 1);
            }
            Action::NewTab { .. } | Action::SelectTab { .. } | Action::CloseTab { .. } => {
                self.tab = None
            }
            _ => {}
        }
        Ok(Some(line))
    }

    fn note_block(&mut self, record: &Record, action: &Action) {
        if is_blocked_write(action) {
            self.doubted = Some((record.call, "a write that the policy blocked"));
        }
        if !std::mem::replace(&mut self.has_noted_block, true) {
            self.file.warn(&format!(
                "Not repeated: the policy's blocking of requests, such as the {action}"
            ));
        }
    }

    fn assert_seen(&mut self, record: &Record, seen: &Seen) {
        if self.last_action.is_none() {
            return;
        }
        // A tab that closes itself makes another one current.
        if self
            .tab
            .replace(seen.tab)
            .is_some_and(|tab| tab != seen.tab)
        {
            let pattern = address_pattern(&record.url);
            self.file
                .lines
                .push(format!("page = await tabAt(page.context(), {pattern});"));
        }
        if let Some((_, cause)) = self.doubted.filter(|(call, _)| *call == record.call) {
            return self
                .file
                .warn(&format!("Not asserted: what the page showed after {cause}"));
        }
        self.arrive(&record.url);
        if seen.private {
            self.file
                .warn("Not asserted: what a private site showed, which the log does not hold");
        }
        let statements = assertions::of_seen(seen, &self.run(record, false));
        self.assert(record, statements, MAX_SEEN_TIMEOUT);
    }

    fn assert_check(&mut self, record: &Record, check: &Check) {
        match assertions::of_check(check, &self.run(record, true)) {
            _ if self.last_action.is_none() => {}
            Some(statement) => self.assert(record, vec![statement], MAX_WAIT_TIMEOUT),
            None => self.file.warn(&format!(
                "Not asserted: that {check}, since a test has no way to find it"
            )),
        }
    }

    fn run<'a>(&'a self, record: &'a Record, is_expected: bool) -> Run<'a> {
        Run {
            supplied: &self.supplied,
            url: &record.url,
            time: record.time,
            is_expected,
        }
    }

    /// Gives them twice the time that has passed since the last action, and at most `max_seconds`.
    fn assert(
        &mut self,
        record: &Record,
        assertions: Vec<assertions::Assertion>,
        max_seconds: i64,
    ) {
        let passed = record.time.duration_since(self.acted_at).as_secs();
        let timeout =
            Some((2 * passed).min(max_seconds)).filter(|seconds| *seconds > DEFAULT_TIMEOUT);
        self.file.extra_seconds += timeout.unwrap_or(0);
        for assertion in assertions {
            if self.asserted.insert(assertion.source(None)) {
                self.file.lines.push(assertion.source(timeout));
            }
        }
    }

    /// Asserts where a call left the page. That also waits for it to get there.
    fn arrive(&mut self, url: &str) {
        let address = route_pattern(url);
        if url.starts_with("http") && self.last_action.is_some() && address != self.address {
            self.file
                .lines
                .push(format!("await expect(page).toHaveURL({address});"));
            self.address = address;
        }
    }

    fn place_answers(&mut self) {
        // Each handler sets up the next, since all that are waiting would get the first dialog.
        let handler = self
            .answers
            .drain(..)
            .rev()
            .fold(String::new(), |next, answer| {
                let body = if next.is_empty() {
                    format!("dialog.{answer}")
                } else {
                    format!("({next}, dialog.{answer})")
                };
                format!("page.once('dialog', (dialog) => {body})")
            });
        if let Some(at) = self.last_action.filter(|_| !handler.is_empty()) {
            self.file.lines.insert(at, handler + ";");
        }
    }
}
