//! What operations take and give. The WIT files document each field.

use std::sync::Arc;

use tabwarden_policy::Capability;

use crate::Nodes;

pub type Attributes = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub reference: String,
    pub role: String,
    pub name: String,
    pub text: String,
    pub tag: String,
    pub visible: bool,
    pub value: Option<String>,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub title: String,
    pub url: String,
    pub document: u64,
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub page: Page,
    pub nodes: Arc<Nodes>,
}

#[derive(Clone, Debug)]
pub enum Locator {
    Css(String),
    Role { role: String, name: Option<String> },
    Label(String),
    Text(String),
    Placeholder(String),
    TestId(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Exact,
    OtherCase,
    Part,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub element: Element,
    pub fit: Fit,
}

#[derive(Clone, Debug, Default)]
pub struct Matches {
    pub candidates: Vec<Candidate>,
    pub total: u32,
}

#[derive(Clone, Debug, serde::Deserialize)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub selected: bool,
    pub disabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub alt: bool,
    pub control: bool,
    pub meta: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub target: String,
    pub at: Option<Offset>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Held {
    AsSent,
    Altered,
    Unchanged,
    Gone,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub field: Element,
    pub held: Held,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Scrolled {
    pub moved: Offset,
    pub position: Offset,
    pub end: Offset,
}

#[derive(Clone, Debug)]
pub struct Dialog {
    pub kind: String,
    pub message: String,
}

/// A file to give to the page, already opened through the tools' folders.
pub struct Upload {
    pub name: String,
    pub file: std::fs::File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
    Reload,
}

#[derive(Clone, Debug)]
pub struct TabInfo {
    pub id: u32,
    pub title: String,
    pub url: String,
    pub current: bool,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Region {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Layout {
    pub viewport: Region,
    pub page: Region,
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Png,
    Jpeg(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum ColorScheme {
    Light,
    Dark,
}

pub struct Image {
    pub mime_type: &'static str,
    pub data: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct ConsoleMessage {
    pub level: &'static str,
    pub text: String,
    pub source: String,
    pub line: u32,
    pub count: u32,
}

/// The newest entries of a bounded buffer.
#[derive(Clone, Debug)]
pub struct Recent<T> {
    pub entries: Vec<T>,
    pub dropped: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RequestState {
    Pending,
    Done,
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub id: u32,
    pub method: String,
    pub url: String,
    pub kind: String,
    pub status: Option<u16>,
    pub state: RequestState,
    pub duration_ms: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Empty,
    Text(String),
    Binary(u64),
    Unavailable(String),
}

#[derive(Clone, Debug)]
pub struct Exchange {
    pub request: Request,
    pub request_headers: Attributes,
    pub request_body: Body,
    pub response_headers: Attributes,
    pub response_body: Body,
}

#[derive(Clone, Debug)]
pub struct Exception {
    pub message: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum Completion {
    Value(String),
    Thrown(Exception),
}

/// What happened on the side since the last report. Its text is masked, but
/// holds page text that may have line breaks and control characters.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Whether the call used a page, and so ends with a console line.
    pub touched: bool,
    /// Most important first.
    pub notes: Vec<Note>,
    /// Console errors and uncaught exceptions, each once, with its count.
    pub errors: Vec<ConsoleMessage>,
    /// Errors that were logged but did not fit in `errors`.
    pub more_errors: u64,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub text: String,
    /// The capability whose data the line shows, if any.
    pub shows: Option<Capability>,
}
