//! Reads logged objects in depth. The browser lists their properties, so no getter or proxy trap runs.

use std::sync::atomic::{AtomicU64, Ordering};

use futures::FutureExt;
use futures::future::BoxFuture;
use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_cdp::runtime::ReleaseObjectGroupParams;
use tabwarden_text::clip;

use crate::cdp::{CdpError, Untyped};
use crate::events::stack::split_stack;
use crate::events::{CallFrame, LoggedObject, Part, Reading, Stack, StackKind, Trace};
use crate::page::{Evaluated, RemoteValue};

const MAX_DEPTH: usize = 6;
/// For each message.
const MAX_OBJECTS: u32 = 100;
const MAX_CHARS: usize = 2000;
const MAX_STACKS: usize = 10;
const MAX_PROPERTIES: usize = 30;
const MAX_STRING_CHARS: usize = 300;
/// The browser would send all the items of a longer list.
const MAX_LENGTH: usize = 2000;
/// Two handles on one object differ, so only the page can tell a cycle.
const IS_SAME: &str = "(a, b) => a === b";
const ITSELF: &str = "function () { return this }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Properties {
    result: Vec<Property>,
    internal_properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Property {
    name: String,
    /// None for a getter.
    value: Option<RemoteValue>,
    enumerable: bool,
}

impl Properties {
    fn take(&mut self, name: &str) -> Option<RemoteValue> {
        let mut lists = [&mut self.internal_properties, &mut self.result].into_iter();
        lists.find_map(|list| {
            let at = list.iter().position(|it| it.name == name)?;
            list[at].value.is_some().then(|| list.remove(at).value)?
        })
    }
}

#[derive(Clone)]
struct Object {
    id: String,
    subtype: String,
    /// Masked. For an error, its message.
    description: String,
}

struct Reader<'a> {
    trace: &'a Trace,
    stacks: Vec<Stack>,
    ancestors: Vec<Object>,
    objects: u32,
    chars: usize,
    /// The group of the handles that reading makes.
    group: String,
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        let group = std::mem::take(&mut self.group);
        (self.trace.realm.link).fire(ReleaseObjectGroupParams::new(group));
    }
}

type Read<T = String> = Result<T, CdpError>;

pub async fn read(trace: &Trace) -> Read<Reading> {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let mut reader = Reader {
        group: format!("logged-{}", READINGS.fetch_add(1, Ordering::Relaxed)),
        trace,
        stacks: trace.stacks.clone(),
        ancestors: Vec::new(),
        objects: 0,
        chars: 0,
    };
    let mut text = String::new();
    for part in &trace.parts {
        match part {
            Part::Text(part) => text.push_str(part),
            Part::Object(logged) => text.push_str(&reader.logged(logged).await?),
        }
    }
    Ok(Reading {
        text: clip(&trace.masker.mask(&text), MAX_CHARS),
        stacks: std::mem::take(&mut reader.stacks),
    })
}

impl Reader<'_> {
    async fn logged(&mut self, logged: &LoggedObject) -> Read {
        let object = Object {
            id: logged.id.clone(),
            subtype: logged.subtype.clone(),
            description: logged.description.clone(),
        };
        if object.subtype == "error" {
            self.find_scripts(&object.id).await;
        }
        if !logged.has_depth || !self.may_open(&object) {
            return Ok(logged.preview.clone());
        }
        let handle = self.own_handle(&object.id).await?;
        let properties = self.properties(&handle).await?;
        let has_changed = logged.primitives.iter().any(|(name, then)| {
            let now = properties.result.iter().find(|it| it.name == *name);
            let now = now.and_then(|it| it.value.as_ref());
            now.is_some_and(|now| self.trace.masker.mask(&now.readable()) != *then)
        });
        let now = self.opened(object, properties).await?;
        Ok(match has_changed && logged.subtype != "error" {
            true => format!("{} (changed since, now {now})", logged.preview),
            false => now,
        })
    }

    fn value(&mut self, value: RemoteValue) -> BoxFuture<'_, Read> {
        async move {
            let text = match (&*value.r#type, &*value.subtype) {
                ("string", _) => Value::from(self.text(&value.readable())).to_string(),
                ("function", _) => "[Function]".into(),
                ("object", "node") => format!("<{}>", self.text(&value.readable())),
                ("object", _) if value.object_id.is_some() => {
                    return self.object(value, StackKind::Thrown).await;
                }
                _ => self.text(&value.readable()),
            };
            self.chars += text.len();
            Ok(text)
        }
        .boxed()
    }

    /// `kind` is what its stack counts as, if it is an error.
    async fn object(&mut self, value: RemoteValue, kind: StackKind) -> Read {
        let object = Object {
            description: self.text(&value.readable()),
            id: value.object_id.unwrap_or_default(),
            subtype: value.subtype,
        };
        if self.is_ancestor(&object).await? {
            return Ok("[Circular]".into());
        }
        if object.subtype == "error" {
            let frames = split_stack(&value.description.unwrap_or_default()).1;
            self.add_stack(kind, &object.description, frames);
            self.find_scripts(&object.id).await;
        }
        if !self.may_open(&object) {
            return Ok(object.description);
        }
        let properties = self.properties(&object.id).await?;
        self.opened(object, properties).await
    }

    fn may_open(&self, object: &Object) -> bool {
        let length = (object.description.split_once('('))
            .and_then(|(_, rest)| rest.strip_suffix(')')?.parse::<usize>().ok());
        matches!(
            &*object.subtype,
            "" | "array" | "map" | "set" | "error" | "proxy"
        ) && !matches!(&*object.description, "Window" | "global")
            && length.is_none_or(|length| length <= MAX_LENGTH)
            && self.ancestors.len() < MAX_DEPTH
            && self.objects < MAX_OBJECTS
            && self.chars < MAX_CHARS
    }

    async fn opened(&mut self, object: Object, mut properties: Properties) -> Read {
        if object.subtype == "proxy" {
            return match properties.take("[[Target]]") {
                Some(target) => self.value(target).await,
                None => Ok(object.description),
            };
        }
        self.ancestors.push(object.clone());
        let items = match properties.take("[[Entries]]").and_then(|it| it.object_id) {
            Some(entries) => self.entries(&entries).await?,
            None => self.fields(&object.subtype, properties).await?,
        };
        self.ancestors.pop();
        let (name, items) = (object.description, items.join(", "));
        Ok(match &*object.subtype {
            "array" => format!("[{items}]"),
            _ if name == "Object" => format!("{{{items}}}"),
            _ if items.is_empty() => name,
            _ => format!("{name} {{{items}}}"),
        })
    }

    async fn fields(&mut self, subtype: &str, mut properties: Properties) -> Read<Vec<String>> {
        let (mut items, is_error) = (Vec::new(), subtype == "error");
        if is_error && let Some(cause) = properties.take("cause") {
            let cause = match cause.subtype == "error" {
                true => self.cause(cause).await?,
                false => self.value(cause).await?,
            };
            items.push(format!("cause: {cause}"));
        }
        properties.result.retain(|it| match &*it.name {
            "stack" | "message" | "name" if is_error => false,
            "errors" if is_error => true,
            _ => it.enumerable,
        });
        let total = properties.result.len();
        for (nth, Property { name, value, .. }) in properties.result.into_iter().enumerate() {
            if nth == MAX_PROPERTIES || self.chars >= MAX_CHARS {
                items.push(format!("… {} more", total - nth));
                break;
            }
            let (name, value) = match value {
                Some(value) => (self.text(&name), self.value(value).await?),
                None => (self.text(&name), "[Getter]".into()),
            };
            self.chars += name.len();
            items.push(match subtype == "array" && name.parse() == Ok(nth) {
                true => value,
                false => format!("{name}: {value}"),
            });
        }
        Ok(items)
    }

    fn cause(&mut self, cause: RemoteValue) -> BoxFuture<'_, Read> {
        self.object(cause, StackKind::Cause).boxed()
    }

    /// Those of a `Map` or a `Set`.
    async fn entries(&mut self, list: &str) -> Read<Vec<String>> {
        let entries = self.properties(list).await?.result.into_iter();
        let entries: Vec<_> = entries.filter_map(|it| it.value?.object_id).collect();
        let mut items = Vec::new();
        for (nth, id) in entries.iter().enumerate() {
            if nth == MAX_PROPERTIES || self.chars >= MAX_CHARS || self.objects >= MAX_OBJECTS {
                items.push(format!("… {} more", entries.len() - nth));
                break;
            }
            let (mut entry, mut sides) = (self.properties(id).await?, Vec::new());
            for side in ["key", "value"] {
                if let Some(side) = entry.take(side) {
                    sides.push(self.value(side).await?);
                }
            }
            items.push(sides.join(" => "));
        }
        Ok(items)
    }

    /// A handle on a property joins the group of its object's, and the console's is never released.
    async fn own_handle(&self, id: &str) -> Read {
        let call =
            json!({ "objectId": id, "functionDeclaration": ITSELF, "objectGroup": self.group });
        let asking = Untyped::new("Runtime.callFunctionOn", call);
        let own: Evaluated = self.trace.realm.link.ask(asking).await?;
        own.result.object_id.ok_or(CdpError::DocumentGone)
    }

    async fn properties(&mut self, id: &str) -> Read<Properties> {
        self.objects += 1;
        let asking = json!({ "objectId": id, "ownProperties": true });
        let link = &self.trace.realm.link;
        link.ask(Untyped::new("Runtime.getProperties", asking))
            .await
    }

    async fn is_ancestor(&self, object: &Object) -> Read<bool> {
        for ancestor in (self.ancestors.iter()).filter(|it| it.subtype == object.subtype) {
            let arguments = json!([{ "objectId": ancestor.id }, { "objectId": object.id }]);
            let call = json!({ "objectId": object.id, "functionDeclaration": IS_SAME, "arguments": arguments });
            let asking = Untyped::new("Runtime.callFunctionOn", call);
            let same: Evaluated = self.trace.realm.link.ask(asking).await?;
            if same.result.value == true {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A printed stack has only URLs, which every version of a script shares. The browser knows more.
    async fn find_scripts(&mut self, error: &str) -> Option<()> {
        let asking = Untyped::new(
            "Runtime.getExceptionDetails",
            json!({ "errorObjectId": error }),
        );
        let details: Evaluated = self.trace.realm.link.ask(asking).await.ok()?;
        let known = details.exception_details?.frames();
        let place = |frame: &CallFrame| (frame.url.clone(), frame.line, frame.column);
        for frame in self.stacks.iter_mut().flat_map(|stack| &mut stack.frames) {
            if frame.script.is_none() {
                let same = known.iter().find(|it| place(it) == place(frame));
                frame.script = same.and_then(|it| it.script.clone());
            }
        }
        None
    }

    /// Masked and cut, less any stack in it.
    fn text(&mut self, text: &str) -> String {
        let (text, frames) = split_stack(&self.trace.masker.mask(text));
        let has_stack = !frames.is_empty();
        self.add_stack(StackKind::Printed, "", frames);
        match text.trim() {
            "" if has_stack => "(a stack)".into(),
            _ => clip(&text, MAX_STRING_CHARS),
        }
    }

    fn add_stack(&mut self, kind: StackKind, title: &str, frames: Vec<CallFrame>) {
        if !frames.is_empty() && self.stacks.len() < MAX_STACKS {
            self.stacks.push(Stack {
                kind,
                title: title.into(),
                frames,
            });
        }
    }
}
