//! Turns positions in a frame's scripts into files and lines.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_cdp::debugger::{DisableParams, EnableParams};

use super::functions::{self, Function};
use crate::cdp::{Link, Untyped};
use crate::error::Result;
use crate::page::{Frame, PAGE_TIMEOUT};
use crate::source_map::{self, Generated};

/// A longer script is not read, so an offset in it has no line.
const MAX_SOURCE_CHARS: usize = 16 << 20;
/// How many scripts with one URL are compared. Those inside a document share its URL.
const MAX_CANDIDATES: usize = 20;
/// How far before its parameters a function's name may begin.
const NAME_REACH: usize = 80;

pub enum Code {
    /// `offset` is in UTF-16 units.
    Position {
        url: String,
        offset: usize,
        function: String,
    },
    /// These two by the time at which they began.
    Handlers(f64),
    Timer(f64),
}

/// Masked.
#[derive(Clone)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: u32,
    pub function: String,
    pub is_mapped: bool,
    pub is_library: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Parsed {
    script_id: String,
    url: String,
    start_line: i64,
    start_column: i64,
    length: usize,
    #[serde(rename = "sourceMapURL")]
    source_map_url: String,
    execution_context_id: i64,
}

/// The scripts of one document. The debugger is on while this lives, and never pauses.
pub struct Scripts {
    frame: Frame,
    link: Link,
    parsed: Vec<Parsed>,
    sources: HashMap<String, Arc<[u16]>>,
}

pub async fn locate(frame: &Frame, wanted: &[Code]) -> Result<Vec<Vec<Place>>> {
    let mut scripts = Scripts::of(frame).await?;
    let mut all = Vec::new();
    for code in wanted {
        let functions = match code {
            Code::Position {
                url,
                offset,
                function,
            } => Vec::from_iter(scripts.function_at(url, *offset, function).await),
            Code::Handlers(start) => functions::behind(frame, "handlers", *start).await?,
            Code::Timer(start) => functions::behind(frame, "timer", *start).await?,
        };
        let mut places = Vec::new();
        for function in &functions {
            places.extend(scripts.place_of(function).await);
        }
        all.push(places);
    }
    frame.admit()?;
    Ok(all)
}

impl Scripts {
    pub async fn of(frame: &Frame) -> Result<Self> {
        let link = frame.world(PAGE_TIMEOUT).await?.link;
        let mut scripts = Self {
            frame: frame.clone(),
            link: link.clone(),
            parsed: Vec::new(),
            sources: HashMap::new(),
        };
        let collector = link.collect("Debugger.scriptParsed");
        let skip = || Untyped::new("Debugger.setSkipAllPauses", json!({ "skip": true }));
        link.fire(skip());
        link.fire(EnableParams::default());
        frame.tab.wait(PAGE_TIMEOUT, link.run(skip())).await?;

        // The process also holds the scripts of other frames, and of earlier documents.
        let session = link.session().unwrap_or_default();
        let contexts: Vec<i64> = frame.tab.state(|tab| {
            let all = tab.script_contexts.iter();
            let own = all.filter(|((of, _), id)| of == session && **id == frame.id);
            own.map(|((_, context), _)| *context).collect()
        })?;
        scripts.parsed = collector.take();
        scripts.parsed.retain(|script| {
            // A dev server's modules may have a scheme of their own. The host's scripts have none.
            script.url.contains("://") && contexts.contains(&script.execution_context_id)
        });
        Ok(scripts)
    }

    pub fn has(&self, function: &Function) -> bool {
        self.script(function).is_some()
    }

    /// None if its script is not this document's, or comes from a site that is withheld.
    pub async fn place_of(&mut self, function: &Function) -> Option<Place> {
        let script = self.script(function)?.clone();
        let (frame, masker) = (self.frame.clone(), self.frame.tab.pages.masker.clone());
        if !frame.tab.view.shows(&script.url) {
            return None;
        }
        let line = u32::try_from(function.line_number).ok()?;
        // A map counts from the start of its script, which may lie inside a document.
        let own_line = function.line_number - script.start_line;
        let own_column = function.column_number - script.start_column * i64::from(own_line == 0);
        let mut generated = Generated {
            url: script.url.clone(),
            map: Some(script.source_map_url.clone()).filter(|map| !map.is_empty()),
            line: own_line.try_into().ok()?,
            column: own_column.try_into().ok()?,
        };
        let original = match generated.map.is_some() {
            true => source_map::locate(&frame, &generated).await,
            false => None,
        };
        let Some(original) = original else {
            return Some(Place {
                file: masker.mask(&script.url),
                line: line + 1,
                function: masker.mask(&function.function_name),
                is_mapped: false,
                is_library: script.url.contains("/node_modules/"),
            });
        };
        // A function's position is that of its parameters, and a minifier's map has its name just before.
        let mut name = None;
        if let Some(back) =
            (self.distance_to_name(&script, &generated, &function.function_name)).await
        {
            generated.column -= back;
            name = (source_map::locate(&frame, &generated).await).and_then(|at| at.name);
        }
        Some(Place {
            file: original.file,
            line: original.line,
            function: name.unwrap_or_else(|| masker.mask(&function.function_name)),
            is_mapped: true,
            is_library: original.is_library,
        })
    }

    fn script(&self, function: &Function) -> Option<&Parsed> {
        (self.parsed.iter()).find(|script| script.script_id == function.script_id)
    }

    /// None if the scripts at that URL leave it in doubt.
    async fn function_at(&mut self, url: &str, offset: usize, name: &str) -> Option<Function> {
        let candidates = self.parsed.iter();
        let candidates = candidates.filter(|script| script.url == url && offset < script.length);
        let mut found = Vec::new();
        for script in candidates.take(MAX_CANDIDATES).cloned().collect::<Vec<_>>() {
            let source = self.source(&script).await?;
            let (before, after) = source.split_at_checked(offset)?;
            let starts = line_starts(before);
            let column = before.len() - starts.last().copied().unwrap_or_default();
            let indent = script.start_column * i64::from(starts.is_empty());
            let function = Function {
                function_name: name.into(),
                script_id: script.script_id,
                line_number: script.start_line + starts.len() as i64,
                column_number: column as i64 + indent,
            };
            let is_named = !name.is_empty() && name_before(before, name).is_some();
            let fit = (is_named, after.first() == Some(&u16::from(b'(')));
            found.push((fit, function));
        }
        let best = found.iter().map(|(fit, _)| *fit).max()?;
        found.retain(|(fit, _)| *fit == best);
        let (_, function) = found.pop()?;
        let agrees = |(_, other): &(_, Function)| other.line_number == function.line_number;
        found.iter().all(agrees).then_some(function)
    }

    async fn distance_to_name(
        &mut self,
        script: &Parsed,
        at: &Generated,
        name: &str,
    ) -> Option<u32> {
        if name.is_empty() {
            return None;
        }
        let source = self.source(script).await?;
        let start = match at.line as usize {
            0 => 0,
            line => *line_starts(&source).get(line - 1)?,
        };
        let before = source.get(start..start + at.column as usize)?;
        name_before(before, name)?.try_into().ok()
    }

    async fn source(&mut self, script: &Parsed) -> Option<Arc<[u16]>> {
        if let Some(known) = self.sources.get(&script.script_id) {
            return Some(known.clone());
        }
        if script.length > MAX_SOURCE_CHARS {
            return None;
        }
        let wanted = json!({ "scriptId": script.script_id });
        let asking = (self.link).ask(Untyped::new("Debugger.getScriptSource", wanted));
        let answer: Value = self.frame.tab.wait(PAGE_TIMEOUT, asking).await.ok()?;
        let source: Arc<[u16]> = answer["scriptSource"].as_str()?.encode_utf16().collect();
        self.sources
            .insert(script.script_id.clone(), source.clone());
        Some(source)
    }
}

impl Drop for Scripts {
    fn drop(&mut self) {
        self.link.fire(DisableParams {});
    }
}

/// Where each line but the first begins, by JavaScript's line ends.
fn line_starts(source: &[u16]) -> Vec<usize> {
    let ends_line = |at: usize| match source[at] {
        0x0d => source.get(at + 1) != Some(&0x0a),
        unit => matches!(unit, 0x0a | 0x2028 | 0x2029),
    };
    let ends = (0..source.len()).filter(|at| ends_line(*at));
    ends.map(|at| at + 1).collect()
}

/// How far back the name begins, if `before` ends as `function NAME`, `NAME = ` or `NAME: function` does.
fn name_before(before: &[u16], name: &str) -> Option<usize> {
    let near = String::from_utf16_lossy(&before[before.len().saturating_sub(NAME_REACH)..]);
    let mut rest = near.trim_end();
    for part in ["function", "async", "=", ":"] {
        rest = rest.strip_suffix(part).unwrap_or(rest).trim_end();
    }
    let start = rest.strip_suffix(name)?;
    let is_in_word = start.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '$');
    (!is_in_word).then(|| near[start.len()..].encode_utf16().count())
}
