//! A session as a Playwright test.

mod actions;
mod asserter;
mod assertions;
mod emulation;
mod file;
mod history;
mod patterns;
mod routes;
mod source;

use std::collections::BTreeMap;

use tabwarden_policy::{Capability, Url, is_workspace_url};

use self::asserter::Asserter;
use self::emulation::Emulated;
use self::file::File;
use self::history::{was_interrupted, was_undone};
use self::source::{locator, typed};
use crate::hiding::was_cut;
use crate::{Action, Event, Record};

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
            (
                Event::Allowed {
                    capability: Some(Capability::Http),
                    ..
                },
                Some(request @ Action::Request { .. }),
            ) => {
                (test.file).warn(&format!("Not repeated: a plugin's own {request}"));
            }
            (Event::Allowed { .. }, Some(Action::Request { .. })) => {}
            (Event::Allowed { .. }, Some(action)) if was_interrupted(record, later) => {
                test.note_interruption(action)
            }
            (Event::Allowed { .. }, Some(_)) if was_undone(record, later) => {
                test.asserter.note_failure(record)
            }
            (Event::Allowed { capability, .. }, Some(action)) => {
                test.act(record, action, *capability)
            }
            (Event::Refused { .. }, Some(action @ Action::Request { .. })) => {
                test.asserter.note_block(&mut test.file, record, action)
            }
            // The page was there before the session's first action.
            _ if test.last_action.is_none() => {}
            // What a hook saw is not what the agent saw.
            _ if record.caller.is_in_hook() => {}
            (Event::Saw(seen), _) => {
                test.asserter
                    .seen(&mut test.file, record, &history::lasting(seen, later))
            }
            (Event::Checked { check, holds: true }, _) => {
                test.asserter.check(&mut test.file, record, check)
            }
            (Event::Checked { check, .. }, _) if !history::is_confirmed(record, later) => {
                test.file.warn(&format!(
                    "Not asserted: that {check}, since it was not so when it was checked"
                ));
            }
            (Event::Finished { ok: true }, _) => test.asserter.address(&mut test.file, record),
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
    /// The answers to the dialogs of the last action.
    answers: Vec<String>,
    /// The source of the drag that has begun, and its hold in milliseconds.
    dragged: Option<(String, u32)>,
    asserter: Asserter,
    emulated: Emulated,
    /// The arguments that remove each route, by its id.
    routes: BTreeMap<u32, String>,
    routes_added: usize,
    serves_workspace: bool,
    /// Whether a tab may be a pop-up, which its page can close.
    has_selected_tab: bool,
}

impl Test {
    fn note_interruption(&mut self, action: &Action) {
        if !matches!(action, Action::Type { text } if text.is_empty()) {
            self.file.warn(&format!(
                "Not repeated: {action}, since it stopped part of the way"
            ));
        }
    }

    fn act(&mut self, record: &Record, action: &Action, capability: Option<Capability>) {
        if action.clone().texts().iter().any(|text| was_cut(text)) {
            return self.file.warn(&format!(
                "Not repeated: {action}, since the log has only the start of its text"
            ));
        }
        self.asserter.note_action(record, action);
        if let Some(lines) = self.emulated.change(action, &mut self.file) {
            if !lines.is_empty() {
                self.push_action(lines);
            }
            return;
        }
        match self.statement(record, action, capability) {
            Ok(Some(line)) => self.push_action(line),
            Ok(None) => {}
            Err(what) => self.file.warn(&format!("Not repeated: {what}")),
        }
    }

    fn push_action(&mut self, line: String) {
        self.place_answers();
        self.last_action = Some(self.file.lines.len());
        self.file.lines.push(line);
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
                self.serves_workspace = false;
                self.routes.clear();
            }
            Action::SelectTab { .. } => self.has_selected_tab = true,
            Action::Click { .. } | Action::Press { .. } if self.has_selected_tab => {
                line = format!(
                    "{}.catch((error) => unlessClosed(error));",
                    line.trim_end_matches(';')
                );
            }
            Action::NewTab { .. } if self.emulated.is_per_tab => {
                line = line.replacen("newPage();", "newPage();\n  await emulate(page, {});", 1);
            }
            _ => {}
        }
        Ok(Some(line))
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
