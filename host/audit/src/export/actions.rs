//! One action as a statement.

use std::collections::BTreeSet;

use super::source::{address_pattern, list, literal, typed};
use crate::Action;

/// The statement for an action that needs nothing from those around it. `on` is its element's
/// locator. An error says what cannot be repeated.
pub(super) fn statement(
    action: &Action,
    on: Option<String>,
    variables: &mut BTreeSet<String>,
) -> Result<String, String> {
    Ok(match (action, on) {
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
            let text = typed(text, variables);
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
            typed(text, variables)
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
                typed(text, variables)
            )
        }
        (Action::Press { key }, _) if key == "[hidden]" => {
            return Err("a key that went into a password field, which was not recorded".into());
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
        (Action::Upload { paths, via }, Some(on)) => return upload(paths, via.as_deref(), &on),
        (Action::Script { source, .. }, Some(on)) => {
            format!("await runWithElement({on}, {});", literal(source))
        }
        (Action::Script { source, .. }, None) => format!(
            "await (await page.context().newCDPSession(page)).send('Runtime.evaluate', {{\n    expression: {},\n    replMode: true,\n    awaitPromise: true,\n  }});",
            literal(source)
        ),
        (action, _) => return Err(format!("{action}, since its element is not known")),
    })
}

fn upload(paths: &[String], via: Option<&str>, on: &str) -> Result<String, String> {
    let files = list(paths.iter().map(|path| literal(path)));
    let cannot = |what: &str| {
        Err(format!(
            "an upload, since Playwright cannot {what}: {files}"
        ))
    };
    match via {
        None => Ok(format!("await {on}.setInputFiles({files});")),
        Some("chooser") => Ok(format!("await (await chooser).setFiles({files});")),
        Some("drop") => Ok(format!("await {on}.drop({{ files: {files} }});")),
        Some("folder-drop") => cannot("drop a folder"),
        Some("made-folder") => cannot("give loose files to a folder input"),
        Some(_) => cannot("answer this file picker"),
    }
}
