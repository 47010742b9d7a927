//! A session as a Playwright test.

mod source;

use std::collections::BTreeSet;

use source::{address_pattern, list, literal, locator, typed};

use crate::{Action, AuditedElement, Event, Record};

const HELPERS: &str = include_str!("helpers.js.in");

/// Writes the actions among one session's records as a test file. What was
/// refused or failed is left out. None if nothing is left.
pub fn playwright_test(records: &[&Record]) -> Option<String> {
    let mut test = Test::default();
    for (index, record) in records.iter().enumerate() {
        match (&record.event, &record.action) {
            (Event::Allowed { .. }, Some(action)) if !was_undone(record, &records[index + 1..]) => {
                test.act(action, record.element.as_ref())
            }
            (Event::Finished { ok: true }, _) => test.arrive(&record.url),
            _ => {}
        }
    }
    test.finish(&records.first()?.caller.session)
}

/// Whether the call failed before it went on to another action.
fn was_undone(record: &Record, later: &[&Record]) -> bool {
    let mut same_call = later
        .iter()
        .take_while(|each| each.call == record.call || is_request(each))
        .filter(|each| !is_request(each));
    let moves_on =
        |each: &Record| matches!(each.event, Event::Allowed { .. }) && each.action.is_some();
    same_call
        .find(|each| each.event == Event::Failed || moves_on(each))
        .is_some_and(|each| each.event == Event::Failed)
}

fn is_request(record: &Record) -> bool {
    matches!(record.action, Some(Action::Request { .. }))
}

#[derive(Default)]
struct Test {
    lines: Vec<String>,
    /// Where the last action's line is, since a dialog's handler must precede its cause.
    last_action: Option<usize>,
    /// The answers to the dialogs of the last action.
    answers: Vec<String>,
    /// The source of the drag that has begun, and its hold in milliseconds.
    dragged: Option<(String, u32)>,
    /// The pattern of the last address that was asserted.
    address: String,
    variables: BTreeSet<String>,
}

impl Test {
    fn act(&mut self, action: &Action, element: Option<&AuditedElement>) {
        if let Action::Dialog { accept, text, .. } = action {
            let text = text
                .as_ref()
                .map(|text| typed(text, &mut self.variables))
                .unwrap_or_default();
            self.answers.push(if *accept {
                format!("accept({text})")
            } else {
                "dismiss()".into()
            });
        } else if let Some(line) = self.statement(action, element.map(locator)) {
            self.place_answers();
            self.last_action = Some(self.lines.len());
            self.lines.push(line);
        }
    }

    fn statement(&mut self, action: &Action, on: Option<String>) -> Option<String> {
        Some(match (action, on) {
            (Action::Open { url }, _) => format!("await page.goto({});", literal(url)),
            (Action::History { step }, _) => match step.as_str() {
                "back" => "await page.goBack();".into(),
                "forward" => "await page.goForward();".into(),
                _ => "await page.reload();".into(),
            },
            (Action::NewTab { url }, _) => {
                let open = url
                    .as_ref()
                    .map(|url| format!("\n  await page.goto({});", literal(url)));
                format!(
                    "page = await page.context().newPage();{}",
                    open.unwrap_or_default()
                )
            }
            (Action::SelectTab { url }, _) => format!(
                "page = await tabAt(page.context(), {});",
                address_pattern(url)
            ),
            (Action::CloseTab { url }, _) => format!(
                "await (await tabAt(page.context(), {})).close();\n  if (page.isClosed()) page = page.context().pages().at(-1) ?? (await page.context().newPage());",
                address_pattern(url)
            ),
            (Action::Close, _) => "page = await page.context().browser().newPage();".into(),
            (
                Action::Click {
                    button,
                    count,
                    modifiers,
                },
                Some(on),
            ) => {
                let mut options = Vec::new();
                options.extend((button != "left").then(|| format!("button: {}", literal(button))));
                options.extend((*count > 2).then(|| format!("clickCount: {count}")));
                options.extend((!modifiers.is_empty()).then(|| {
                    format!(
                        "modifiers: {}",
                        list(modifiers.iter().map(|each| literal(each)))
                    )
                }));
                let options = if options.is_empty() {
                    String::new()
                } else {
                    format!("{{ {} }}", options.join(", "))
                };
                format!(
                    "await {on}.{}({options});",
                    if *count == 2 { "dblclick" } else { "click" }
                )
            }
            (Action::Hover, Some(on)) => format!("await {on}.hover();"),
            (Action::Fill { text, via }, Some(on)) => {
                let text = typed(text, &mut self.variables);
                match via.as_deref() {
                    Some("keys") => {
                        format!("await {on}.clear();\n  await {on}.pressSequentially({text});")
                    }
                    Some("range") => format!("await setRange({on}, {text});"),
                    Some("slider") => format!("await slideTo({on}, {text});"),
                    Some("paste") => format!(
                        "await {on}.press('ControlOrMeta+a');\n  await pasteText(page, {on}, {text});"
                    ),
                    _ => format!("await {on}.fill({text});"),
                }
            }
            (Action::Paste { text: Some(text) }, on) => format!(
                "await pasteText(page, {}, {});",
                on.as_deref().unwrap_or("page.locator('body')"),
                typed(text, &mut self.variables)
            ),
            (Action::Paste { text: None }, on) => format!(
                "await {}.press('ControlOrMeta+v');",
                on.as_deref().unwrap_or("page.keyboard")
            ),
            // Typing goes on from the caret, which focusing a field afresh would move to its start.
            (Action::Type { text }, on) => {
                let focus = on
                    .map(|on| format!("await {on}.focus();\n  "))
                    .unwrap_or_default();
                format!(
                    "{focus}await page.keyboard.type({});",
                    typed(text, &mut self.variables)
                )
            }
            (Action::Press { key }, _) if key == "[hidden]" => {
                "// A key that went into a password field was not recorded.".into()
            }
            (Action::Press { key }, on) => format!(
                "await {}.press({});",
                on.as_deref().unwrap_or("page.keyboard"),
                literal(key)
            ),
            (Action::Select { labels, indexes }, Some(on)) => {
                let by_label = labels
                    .iter()
                    .map(|label| format!("{{ label: {} }}", literal(label)));
                let by_index = indexes
                    .iter()
                    .filter(|_| labels.is_empty())
                    .map(|index| format!("{{ index: {index} }}"));
                format!(
                    "await {on}.selectOption({});",
                    list(by_label.chain(by_index))
                )
            }
            (Action::Scroll { x, y }, Some(on)) if *x == 0.0 && *y == 0.0 => {
                format!("await {on}.scrollIntoViewIfNeeded();")
            }
            (Action::Scroll { x, y }, on) => {
                let hover = on
                    .map(|on| format!("await {on}.hover();\n  "))
                    .unwrap_or_default();
                format!("{hover}await page.mouse.wheel({x}, {y});")
            }
            (Action::Drag { hold_ms }, on) => {
                self.dragged = on.map(|on| (on, *hold_ms));
                return None;
            }
            (Action::Drop, Some(on)) => match self.dragged.take()? {
                (source, 0) => format!("await {source}.dragTo({on});"),
                (source, hold) => format!("await holdAndDrag({source}, {on}, {hold});"),
            },
            (Action::Upload { paths, via }, Some(on)) => self.upload(paths, via.as_deref(), &on),
            (Action::Script { source, .. }, _) => format!(
                "await (await page.context().newCDPSession(page)).send('Runtime.evaluate', {{\n    expression: {},\n    replMode: true,\n    awaitPromise: true,\n  }});",
                literal(source)
            ),
            (Action::Viewport { width, height }, _) => {
                format!("await page.setViewportSize({{ width: {width}, height: {height} }});")
            }
            (
                Action::Request { .. }
                | Action::Emulate { .. }
                | Action::Route { .. }
                | Action::Unroute { .. }
                | Action::Command { .. }
                | Action::Other { .. }
                | Action::Dialog { .. },
                _,
            ) => return None,
            (action, None) => format!(
                "// Not repeated, since its element is not known: {}",
                literal(&action.to_string())
            ),
        })
    }

    fn upload(&mut self, paths: &[String], via: Option<&str>, on: &str) -> String {
        let files = list(paths.iter().map(|path| literal(path)));
        let cannot =
            |what: &str| format!("// Not repeated, since Playwright cannot {what}: {files}");
        match via {
            None => format!("await {on}.setInputFiles({files});"),
            Some("chooser") => {
                // The wait for the chooser must begin before the click that opens it.
                let click = self.last_action.and_then(|at| self.lines.get_mut(at));
                if let Some(click) = click {
                    click.insert_str(0, "chooser = page.waitForEvent('filechooser');\n  ");
                }
                format!("await (await chooser).setFiles({files});")
            }
            Some("drop") => format!("await {on}.drop({{ files: {files} }});"),
            Some("folder-drop") => cannot("drop a folder"),
            Some("made-folder") => cannot("give loose files to a folder input"),
            Some(_) => cannot("answer this file picker"),
        }
    }

    /// Asserts where a call left the page. That also waits for it to get there.
    fn arrive(&mut self, url: &str) {
        let address = address_pattern(url);
        if url.starts_with("http") && self.last_action.is_some() && address != self.address {
            self.lines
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
            self.lines.insert(at, handler + ";");
        }
    }

    fn finish(mut self, session: &str) -> Option<String> {
        self.last_action?;
        self.place_answers();
        if (self.lines.iter()).any(|line| line.starts_with("await (await chooser)")) {
            self.lines.insert(0, "let chooser;".into());
        }
        let body: String = self
            .lines
            .iter()
            .map(|line| format!("  {line}\n"))
            .collect();
        let mut file = String::from("import { test, expect } from '@playwright/test';\n\n");
        if body.contains("oneTimeCode(") {
            file.insert_str(0, "import { createHmac } from 'node:crypto';\n");
        }
        if !self.variables.is_empty() {
            let names: Vec<_> = self.variables.iter().map(|name| literal(name)).collect();
            file += &format!(
                "// Reads these environment variables: {}\n",
                names.join(", ")
            );
        }
        file += &format!(
            "test({}, async ({{ page }}) => {{\n{body}}});\n",
            literal(&format!("session {session}"))
        );
        for helper in HELPERS.split("\n\n") {
            let name = helper
                .split_once("function ")
                .and_then(|(_, rest)| rest.split_inclusive('(').next());
            if name.is_some_and(|name| body.contains(name)) {
                file += &format!("\n{}\n", helper.trim_end());
            }
        }
        Some(file)
    }
}
