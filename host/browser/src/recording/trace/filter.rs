//! Picks one session's events from a trace of the whole browser, and masks them.
//!
//! A renderer process serves one browser context, so a process that holds a frame of the session
//! is kept whole. If it may also have run a withheld site or a tab of the user's, it is *shared*:
//! then only the events that name a frame which may be recorded are kept, and the tasks' lengths.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Value, json};
use tabwarden_policy::Masker;

use crate::recording::redact::{Redactor, Text, each_string, hide_nested_urls};
use crate::recording::source::{Content, Rules, counted};

#[derive(Default)]
pub struct Collected {
    pub events: Vec<Box<RawValue>>,
    pub bytes: usize,
    /// Every frame that the session has had meanwhile, and whether it was ever withheld.
    pub frames: HashMap<String, bool>,
    pub first_frames: Vec<FirstFrame>,
    pub has_started: bool,
    /// Whether events were lost, which may have been those that tell of a withheld site.
    pub has_gaps: bool,
    /// Whether the process of a withheld frame is not known.
    pub has_unplaced_frame: bool,
    pub is_beside_user: bool,
}

/// A frame as it was when the trace began.
pub struct FirstFrame {
    pub id: String,
    pub tab: u32,
    pub parent: Option<String>,
    pub url: String,
    pub site: String,
    pub is_current: bool,
}

/// What one event's arguments refer to.
#[derive(Default)]
struct Facts {
    pid: i64,
    at: f64,
    frames: Vec<String>,
    /// Of its request or its navigation.
    ids: Vec<String>,
    /// What ties the two events of a span together.
    span: Option<String>,
    has_withheld_url: bool,
    role: Role,
}

#[derive(Default, PartialEq)]
enum Role {
    /// The name of a process or a thread. Other metadata has the titles of pages.
    Name,
    Start,
    Task,
    Request,
    /// The end of a span, with no arguments.
    End,
    /// A new document, and whether its URL says that it may be recorded.
    Commit(bool),
    Unwanted,
    #[default]
    Other,
}

#[derive(Default)]
struct Process {
    is_shared: bool,
    /// For each frame that was ever withheld: from when on its document may be recorded, or not.
    documents: HashMap<String, Vec<(f64, bool)>>,
}

fn parse(event: &RawValue) -> Value {
    serde_json::from_str(event.get()).unwrap_or_default()
}

fn facts_of(event: &Value, rules: &dyn Rules) -> Facts {
    fn gather(key: &str, json: &Value, facts: &mut Facts, rules: &dyn Rules) {
        match (json, key) {
            (Value::String(id), "frame" | "frameID" | "frameId") => facts.frames.push(id.clone()),
            (Value::String(id), "requestId" | "navigationId") => facts.ids.push(id.clone()),
            (Value::String(text), _) => {
                let url = text.strip_prefix("blob:").unwrap_or(text);
                facts.has_withheld_url |= url.contains("://") && rules.withholds(url);
            }
            (Value::Array(items), _) => items.iter().for_each(|it| gather(key, it, facts, rules)),
            (Value::Object(fields), _) => {
                (fields.iter()).for_each(|(key, it)| gather(key, it, facts, rules));
            }
            _ => {}
        }
    }
    let mut facts = Facts {
        pid: event["pid"].as_i64().unwrap_or(-1),
        at: event["ts"].as_f64().unwrap_or_default(),
        ..Facts::default()
    };
    gather("", &event["args"], &mut facts, rules);
    facts.ids.retain(|id| !id.is_empty());
    let [pid, name, id, local] = ["pid", "name", "id", "id2"].map(|key| &event[key]);
    facts.span =
        (event["ph"] == "b" || event["ph"] == "e").then(|| format!("{pid}{name}{id}{local}"));
    let is_bare = event["args"].as_object().is_none_or(|args| args.is_empty());
    let url = event["args"]["data"]["url"].as_str().unwrap_or_default();
    // A page chooses the names of its own marks.
    let is_pages = event["cat"]
        .as_str()
        .is_some_and(|it| it.starts_with("blink."));
    facts.role = match event["name"].as_str().unwrap_or_default() {
        _ if event["ph"] == "e" && is_bare => Role::End,
        _ if is_pages => Role::Other,
        "process_name" | "thread_name" => Role::Name,
        _ if event["ph"] == "M" => Role::Unwanted,
        "TracingStartedInBrowser" => Role::Start,
        "RunTask" => Role::Task,
        // A blank document is in its maker's process, and says nothing new.
        "CommitLoad" if url != "about:blank" && !url.is_empty() => {
            Role::Commit(url.contains("://") && !facts.has_withheld_url)
        }
        name if name.starts_with("Resource") && !facts.ids.is_empty() => Role::Request,
        _ => Role::Other,
    };
    facts
}

/// The session's processes, and the one that each frame was first seen in.
fn survey<'a>(
    collected: &Collected,
    all: &'a [Facts],
    rules: &dyn Rules,
) -> (HashMap<i64, Process>, HashMap<&'a str, i64>) {
    let (mut processes, mut homes) = (HashMap::<i64, Process>::new(), HashMap::new());
    let mut in_order: Vec<_> = all.iter().filter(|it| !it.frames.is_empty()).collect();
    in_order.sort_by(|a, b| a.at.total_cmp(&b.at));
    let browser = all
        .iter()
        .find(|it| it.role == Role::Start)
        .map(|it| it.pid);
    for facts in in_order.into_iter().filter(|it| Some(it.pid) != browser) {
        for id in &facts.frames {
            let Some(&was_withheld) = collected.frames.get(id) else {
                continue;
            };
            let process = processes.entry(facts.pid).or_default();
            let is_first = !homes.contains_key(id.as_str());
            homes.entry(id.as_str()).or_insert(facts.pid);
            if !was_withheld {
                continue;
            }
            let documents = process.documents.entry(id.clone()).or_default();
            let first = || collected.first_frames.iter().find(|frame| frame.id == *id);
            if let Some(frame) = is_first.then(first).flatten() {
                documents.push((0.0, !rules.withholds(&frame.site)));
            }
            if let Role::Commit(is_shown) = facts.role {
                documents.push((facts.at, is_shown));
            }
        }
    }
    for process in processes.values_mut() {
        if collected.has_gaps {
            (process.documents.values_mut()).for_each(|all| *all = vec![(0.0, false)]);
        }
        process.is_shared = collected.is_beside_user
            || collected.has_unplaced_frame
            || process
                .documents
                .values()
                .flatten()
                .any(|(_, is_shown)| !is_shown);
    }
    for facts in all
        .iter()
        .filter(|it| it.has_withheld_url && it.role != Role::Request)
    {
        (processes.entry(facts.pid)).and_modify(|process| process.is_shared = true);
    }
    (processes, homes)
}

impl Process {
    fn may_record_frames(&self, facts: &Facts, collected: &Collected) -> bool {
        let may_record = |id: &String| match (collected.frames.get(id), self.documents.get(id)) {
            (Some(false), _) => true,
            (Some(true), Some(documents)) => {
                let current = documents.iter().rfind(|(since, _)| *since <= facts.at);
                current.is_some_and(|(_, is_shown)| *is_shown)
            }
            _ => false,
        };
        !facts.frames.is_empty() && facts.frames.iter().all(may_record)
    }
}

pub fn render(collected: &Collected, rules: &dyn Rules, masker: Masker) -> Content {
    let events = collected.events.iter();
    let all: Vec<_> = events.map(|it| facts_of(&parse(it), rules)).collect();
    let (processes, homes) = survey(collected, &all, rules);
    let ids = |is_wanted: &dyn Fn(&Facts) -> bool| -> HashSet<&String> {
        let wanted = all.iter().filter(|facts| is_wanted(facts));
        wanted.flat_map(|facts| &facts.ids).collect()
    };
    let withheld_ids = ids(&|facts| facts.has_withheld_url && facts.role == Role::Request);
    let own_ids = ids(&|facts| {
        let process = processes
            .get(&facts.pid)
            .filter(|_| !facts.has_withheld_url);
        process.is_some_and(|process| process.may_record_frames(facts, collected))
    });
    let browser = all
        .iter()
        .find(|it| it.role == Role::Start)
        .map(|it| it.pid);
    let is_kept = |facts: &Facts| {
        let is_own = facts.frames.is_empty() && facts.ids.iter().any(|id| own_ids.contains(id));
        match (processes.get(&facts.pid), &facts.role) {
            (_, Role::Unwanted) => false,
            _ if facts.has_withheld_url => false,
            _ if facts.ids.iter().any(|id| withheld_ids.contains(id)) => false,
            (None, Role::Name | Role::Start) => Some(facts.pid) == browser,
            (None, Role::Request) => Some(facts.pid) == browser && is_own,
            (None, _) => false,
            (Some(_), Role::Name | Role::Task) => true,
            (Some(it), _) => !it.is_shared || is_own || it.may_record_frames(facts, collected),
        }
    };
    let begun = all
        .iter()
        .filter(|facts| facts.role != Role::End && is_kept(facts));
    let spans: HashSet<_> = begun.filter_map(|facts| facts.span.as_ref()).collect();
    let ends_kept_span =
        |it: &Facts| it.role == Role::End && it.span.as_ref().is_some_and(|it| spans.contains(it));

    let (mut redactor, mut lines, mut dropped) = (Redactor::new(masker), Vec::new(), 0);
    for (raw, facts) in collected.events.iter().zip(&all) {
        let process = processes.get(&facts.pid);
        if !is_kept(facts) && !ends_kept_span(facts) {
            dropped += usize::from(process.is_some() && facts.role != Role::Unwanted);
            continue;
        }
        let mut event = parse(raw);
        match facts.role {
            Role::Start => event["args"] = first_frames(collected, &homes, rules),
            Role::Task => event["args"] = json!({}),
            _ => {}
        }
        let is_shared = process.is_some_and(|process| process.is_shared);
        hide_headers_and_stacks(&mut event["args"], is_shared, &mut redactor);
        for part in ["name", "args"] {
            each_string(&mut event[part], &mut |it| {
                *it = redactor.text(it, Text::Data);
                hide_nested_urls(it, rules);
            });
        }
        lines.push(event.to_string());
    }
    let (items, text) = (lines.len(), lines.join(",\n"));
    drop(lines);
    let text = redactor.found().hide(&text);
    let why = match collected.is_beside_user {
        true => {
            "that may be of the user's own tabs, with all script samples (a new session's trace has those)"
        }
        false if processes.values().any(|process| process.is_shared) => {
            "that may be of withheld sites, with the script samples of the pages that shared a process with them"
        }
        false => "about withheld sites",
    };
    let gaps = (collected.has_gaps).then(|| "events that did not fit in the buffer".to_owned());
    Content {
        data: Arc::new(format!("{{\"traceEvents\":[\n{text}\n],\"metadata\":{{}}}}\n").into()),
        items,
        left_out: (counted(dropped, "event", "events", why)
            .into_iter()
            .chain(gaps))
        .collect(),
    }
}

/// DevTools finds the page by this list, which the browser writes only for a trace of one tab.
fn first_frames(collected: &Collected, homes: &HashMap<&str, i64>, rules: &dyn Rules) -> Value {
    let describe = |frame: &FirstFrame| {
        let is_main = frame.is_current && frame.parent.is_none();
        let mut json = json!({
            "frame": frame.id,
            "url": frame.url,
            "name": "",
            "processId": homes.get(frame.id.as_str())?,
            "isInPrimaryMainFrame": is_main,
            "isOutermostMainFrame": frame.parent.is_none(),
        });
        if let Some(parent) = &frame.parent {
            json["parent"] = parent.as_str().into();
        }
        Some(json)
    };
    let shown = (collected.first_frames.iter()).filter(|frame| !rules.withholds(&frame.site));
    let frames: Vec<_> = shown.filter_map(describe).collect();
    json!({ "data": { "frameTreeNodeId": 1, "persistentIds": true, "frames": frames } })
}

/// In a shared process, another frame's script can cause a frame's event, such as a layout.
fn hide_headers_and_stacks(json: &mut Value, is_shared: bool, redactor: &mut Redactor) {
    let Value::Object(fields) = json else { return };
    if is_shared {
        fields.remove("stackTrace");
    }
    let headers = fields.get_mut("headers").and_then(Value::as_array_mut);
    for header in headers.into_iter().flatten() {
        if let (Some(name), Some(value)) = (header["name"].as_str(), header["value"].as_str()) {
            header["value"] = redactor.header(name, value).into();
        }
    }
    (fields.values_mut()).for_each(|field| hide_headers_and_stacks(field, is_shared, redactor));
}
