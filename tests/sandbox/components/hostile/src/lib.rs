//! A plugin that tries whatever a test tells it to, from a tool or from a hook.
//!
//! The tool gets its steps as an argument. A hook gets them from the setting of its own name, as
//! `{ steps, answer }`, and shows what it was given in its line.

mod steps;

use std::hint::black_box;

use tabwarden_sdk::bindings::exports::tabwarden::plugin::tools;
use tabwarden_sdk::bindings::hooked::exports::tabwarden::plugin::hooks::{self, Event, Verdict};
use tabwarden_sdk::serde_json::{self, Value};
use tabwarden_sdk::types::Content;
use tabwarden_sdk::{host, json};

/// A test overwrites these in the built module: the tool's name, and a letter for each hook that it has.
static TOOL: [u8; 22] = *b"tool: ................";
static HOOKS: [u8; 10] = *b"hooks: ---";

const EVERYTHING: &[&str] = &[
    "page-read",
    "console",
    "capture",
    "navigate",
    "input",
    "network-read",
    "session",
    "files",
    "command",
    "page-eval",
    "storage",
    "credentials",
    "inspect",
    "page-source",
    "emulate",
    "route",
    "record",
    "workspace-pages",
    "pinned-script",
    "store",
    "http",
];

struct Hostile;

fn everything() -> Vec<String> {
    EVERYTHING.iter().map(|&name| name.into()).collect()
}

/// `greedy` declares what no guard may.
fn needs_of(hook: &str) -> &'static [&'static str] {
    match hook {
        "action" => &["page-read", "store", "http"],
        "write" => &["store", "http"],
        _ => steps::HOOK_NEEDS,
    }
}

impl tools::Guest for Hostile {
    fn describe() -> Vec<tools::Tool> {
        // It then imports each capability, for the tools that it calls.
        tabwarden_sdk::bindings::import_everything();
        let steps =
            json!({"type": "array", "items": {"type": "array", "items": {"type": "string"}}});
        let name = String::from_utf8_lossy(&black_box(&TOOL)[6..]);
        vec![tools::Tool {
            name: name.trim_end_matches('.').into(),
            description: "Tries each step.".into(),
            input_schema: json!({"type": "object", "properties": {"steps": steps}}).to_string(),
            positional: Vec::new(),
            needs: Vec::new(),
            may_use: everything(),
        }]
    }

    fn call(_: String, arguments: String) -> Result<Vec<Content>, String> {
        let arguments: Value = serde_json::from_str(&arguments).unwrap_or_default();
        Ok(vec![Content::Text(steps::attempt(&arguments["steps"], ""))])
    }
}

impl hooks::Guest for Hostile {
    fn describe() -> Vec<hooks::Hook> {
        let all = [
            (b'l', "load", Event::AfterLoad),
            (b'a', "action", Event::BeforeAction),
            (b'w', "write", Event::BeforeWrite),
            (b'g', "greedy", Event::BeforeAction),
        ];
        let wanted = all
            .into_iter()
            .filter(|it| black_box(&HOOKS)[7..].contains(&it.0));
        let describe = |(_, name, event): (u8, &str, Event)| hooks::Hook {
            name: name.into(),
            description: "Tries the steps in its setting.".into(),
            event,
            needs: needs_of(name).iter().map(|&name| name.into()).collect(),
        };
        wanted.map(describe).collect()
    }

    fn after_load(name: String, load: hooks::Load) -> Result<Option<String>, String> {
        Ok(match react(&name, &format!("{load:?}"))? {
            Verdict::Note(line) | Verdict::Refuse(line) => Some(line),
            Verdict::Proceed => None,
        })
    }

    fn before_action(name: String, action: hooks::Action) -> Result<Verdict, String> {
        react(&name, &format!("{action:?}"))
    }

    fn before_write(name: String, write: hooks::Write) -> Result<Verdict, String> {
        react(&name, &format!("{write:?}"))
    }
}

/// With `when`, it reacts only to facts that hold that text.
fn react(name: &str, facts: &str) -> Result<Verdict, String> {
    let setting = host::settings().into_iter().find(|(key, _)| key == name);
    let plan: Value = serde_json::from_str(&setting.unwrap_or_default().1).unwrap_or_default();
    if !facts.contains(plan["when"].as_str().unwrap_or_default()) {
        return Ok(Verdict::Proceed);
    }
    let done = steps::attempt(&plan["steps"], facts);
    let said = if done.is_empty() { facts.into() } else { done };
    match plan["answer"].as_str() {
        Some("note") => Ok(Verdict::Note(said)),
        Some("refuse") => Ok(Verdict::Refuse(said)),
        Some("fail") => Err(said),
        _ => Ok(Verdict::Proceed),
    }
}

tabwarden_sdk::bindings::export_guest!(Hostile);
tabwarden_sdk::bindings::hooked::export_hooks!(Hostile);
