//! A record as one line for a person.

use std::fmt;

use crate::{Action, AuditedElement, Caller, Check, Event, Record, Search, Seen, Shown};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut what = Vec::from_iter(self.action.as_ref().map(Action::to_string));
        what.extend(self.element.as_ref().map(AuditedElement::to_string));
        let at = if self.url.is_empty() || self.url == "about:blank" {
            String::new()
        } else {
            format!(" at {}", self.url)
        };
        let (verdict, rest) = match &self.event {
            Event::Allowed {
                capability,
                zone,
                rule,
                evidence,
                approved,
                ..
            } => {
                if what.is_empty() {
                    what.extend(capability.map(|each| each.to_string()));
                }
                let why = evidence
                    .as_ref()
                    .map(|evidence| format!(": {evidence}"))
                    .unwrap_or_default();
                (
                    if *approved { "approved" } else { "allowed" },
                    format!("{}{at} [{zone}; {rule}]{why}", what.join(" ")),
                )
            }
            Event::Refused {
                zone, rule, reason, ..
            } => (
                "REFUSED",
                format!("{}{at} [{zone}; {rule}]: {reason}", what.join(" ")),
            ),
            Event::Routed { effect, status, .. } => {
                let status = status.map(|it| format!(" ({it})")).unwrap_or_default();
                (effect.as_str(), format!("{}{status}{at}", what.join(" ")))
            }
            Event::Sent { status, .. } => {
                let status = status.map(|it| format!(" ({it})")).unwrap_or_default();
                ("sent", format!("{}{status}{at}", what.join(" ")))
            }
            Event::Saw(seen) => ("saw", format!("{seen}{at}")),
            Event::Checked { check, holds } => {
                let answer = if *holds { "yes" } else { "no" };
                ("checked", format!("{check}{at}: {answer}"))
            }
            Event::Changed => ("changed", format!("{}{at}", what.join(" "))),
            Event::Interrupted => ("stopped", "the action above was done only in part".into()),
            Event::Failed => ("failed", "the action above did not complete".into()),
            Event::Finished { ok } => (
                "ended",
                format!("{}{at}", if *ok { "well" } else { "with an error" }),
            ),
        };
        let forced = if self.caller.force { " (force)" } else { "" };
        let line = format!(
            "{}  {verdict:8}  {}{forced}  {}",
            self.time.strftime("%Y-%m-%d %H:%M:%SZ"),
            self.caller,
            rest.trim_start()
        );
        // Page text must not forge a line or reach the terminal as an escape.
        line.chars().try_for_each(|c| match c {
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => {
                write!(f, "{}", c.escape_unicode())
            }
            _ if c.is_control() => write!(f, "{}", c.escape_default()),
            _ => write!(f, "{c}"),
        })
    }
}

/// A tool that the client called is named alone, and any other as `notes/add > interact/click`.
impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.callers.is_empty() && self.hook.is_none() {
            return f.write_str(&self.tool);
        }
        let name = |plugin: &str, tool: &str, hook: &Option<String>| match hook {
            Some(event) => format!("{plugin}/{tool} ({event} hook)"),
            None if plugin.is_empty() => tool.to_owned(),
            None => format!("{plugin}/{tool}"),
        };
        for outer in &self.callers {
            write!(f, "{} > ", name(&outer.plugin, &outer.tool, &outer.hook))?;
        }
        f.write_str(&name(&self.plugin, &self.tool, &self.hook))
    }
}

impl fmt::Display for AuditedElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.target {
            target if target.name.is_empty() => write!(f, "{} {}", target.role, target.css),
            target => write!(f, "{} {}", target.role, brief(&target.name)),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open { url } => write!(f, "open {url}"),
            Self::History { step } => write!(f, "history {step}"),
            Self::NewTab { url } => {
                write!(f, "new tab {}", url.as_deref().unwrap_or("about:blank"))
            }
            Self::SelectTab { url } => write!(f, "select the tab {url}"),
            Self::CloseTab { url } => write!(f, "close the tab {url}"),
            Self::Close => f.write_str("close the session"),
            Self::Click { button, .. } if button != "left" => write!(f, "{button}-click"),
            Self::Click { count: 2, .. } => f.write_str("double-click"),
            Self::Click { .. } => f.write_str("click"),
            Self::Hover => f.write_str("hover over"),
            Self::Fill { text, .. } => write!(f, "fill {} into", brief(text)),
            Self::Paste { text: Some(text) } => write!(f, "paste {} into", brief(text)),
            Self::Paste { text: None } => f.write_str("paste into"),
            Self::Type { text } => write!(f, "type {}", brief(text)),
            Self::Press { key } => write!(f, "press {key}"),
            Self::Select { labels, indexes } if labels.is_empty() => {
                write!(f, "select {indexes:?} in")
            }
            Self::Select { labels, .. } => write!(f, "select {labels:?} in"),
            Self::Scroll { .. } => f.write_str("scroll"),
            Self::Drag { .. } => f.write_str("drag"),
            Self::Drop => f.write_str("drop on"),
            Self::Upload { paths, .. } => write!(f, "upload {paths:?} to"),
            Self::Dialog {
                accept, message, ..
            } => write!(
                f,
                "{} the dialog {}",
                if *accept { "accept" } else { "dismiss" },
                brief(message)
            ),
            Self::Script { source, .. } => write!(f, "run the script {}", brief(source)),
            Self::Viewport { width, height } => write!(f, "resize to {width}x{height}"),
            Self::Emulate { settings } => {
                let settings = serde_json::to_string(settings).map_err(|_| fmt::Error)?;
                write!(f, "emulate {settings}")
            }
            Self::Route { route } => write!(f, "route {}", brief(&route.pattern)),
            Self::Unroute { ids } => write!(f, "remove the routes {ids:?}"),
            Self::Request { method, url } => write!(f, "request {method} {url}"),
            Self::Command { argv } => write!(f, "run {argv:?}"),
            Self::Other { what } => f.write_str(what),
        }
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = [
            ("", &self.appeared),
            ("no more ", &self.gone),
            ("changing ", &self.ticking),
        ];
        let mut items: Vec<_> = (groups.iter())
            .flat_map(|(words, all)| all.iter().map(move |shown| format!("{words}{shown}")))
            .collect();
        items.extend(self.private.then(|| "a private site's text".into()));
        f.write_str(&items.join("; "))
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.role)?;
        let parts = self.parts.iter().map(|part| &part.text);
        let texts = [&self.label, &self.text].into_iter().chain(parts);
        (texts.filter(|text| !text.is_empty())).try_for_each(|text| write!(f, " {}", brief(text)))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Visible(selection) => write!(f, "{} is visible", selection.search),
            Self::Hidden(selection) => write!(f, "{} is hidden", selection.search),
            Self::UrlMatches { pattern } => write!(f, "the URL matches {}", brief(pattern)),
            Self::UrlDiffers { pattern } => write!(f, "the URL does not match {}", brief(pattern)),
            Self::Unnamed { visible: true } => f.write_str("an element is visible"),
            Self::Unnamed { visible: false } => f.write_str("an element is hidden"),
        }
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{} {}", self.value, brief(name)),
            None => f.write_str(&brief(&self.value)),
        }
    }
}

fn brief(text: &str) -> String {
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(200).collect();
    format!(
        "\"{start}{}\"",
        if chars.next().is_some() { "…" } else { "" }
    )
}
