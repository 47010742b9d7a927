//! What was done, in enough detail to do it again.

use serde::{Deserialize, Serialize};
use tabwarden_policy::{Subject, Target};

use crate::settings::{Emulation, Route};

/// An element and the frame that it is in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AuditedElement {
    #[serde(flatten)]
    pub target: Target,
    /// The frame's URL, if the element is not in the top document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<String>,
}

impl AuditedElement {
    /// The element that the gate inspected, if there was one.
    pub fn of(subject: &Subject, frame_url: &str) -> Option<Self> {
        let target = subject.target()?;
        let frame = target.framed.then(|| frame_url.to_owned());
        Some(Self {
            target: Target {
                framed: false,
                ..target.clone()
            },
            frame,
        })
    }
}

/// One action. Text is given as the plugin sent it, with any `{{secret:NAME}}`
/// unfilled; the log drops whatever else is bound for a password field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Open {
        url: String,
    },
    /// `back`, `forward` or `reload`.
    History {
        step: String,
    },
    NewTab {
        url: Option<String>,
    },
    /// The URL of the tab that is selected.
    SelectTab {
        url: String,
    },
    /// The URL of the tab that is closed.
    CloseTab {
        url: String,
    },
    /// The whole session is closed.
    Close,
    Click {
        /// `left`, `middle` or `right`.
        button: String,
        count: u8,
        /// `Alt`, `Control`, `Meta`, `Shift`.
        modifiers: Vec<String>,
    },
    Hover,
    Fill {
        text: String,
        /// `keys`, `range`, `slider` or `paste`, where a plain fill would not repeat it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        via: Option<String>,
    },
    /// With no text, what was last copied.
    Paste {
        text: Option<String>,
    },
    Type {
        text: String,
    },
    Press {
        key: String,
    },
    /// The labels of the options, or else their indexes.
    Select {
        labels: Vec<String>,
        indexes: Vec<u32>,
    },
    /// Both are 0 where the element is only brought into view.
    Scroll {
        x: f64,
        y: f64,
    },
    /// The start of a drag. The next action is its `Drop`.
    Drag {
        /// How long the button was down before the pointer moved.
        #[serde(default)]
        hold_ms: u32,
    },
    Drop,
    /// Paths as the tool was given them.
    Upload {
        paths: Vec<String>,
        /// `chooser`, `drop`, `picker`, `folder-drop` or `made-folder`, unless they were set on an input as given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        via: Option<String>,
    },
    Dialog {
        accept: bool,
        message: String,
        text: Option<String>,
    },
    Script {
        source: String,
        args: String,
    },
    Viewport {
        width: u32,
        height: u32,
    },
    /// All that is emulated from now on.
    Emulate {
        settings: Box<Emulation>,
    },
    Route {
        route: Box<Route>,
    },
    /// The ids of the routes that are removed.
    Unroute {
        ids: Vec<u32>,
    },
    Request {
        method: String,
        url: String,
    },
    Command {
        argv: Vec<String>,
    },
    /// Anything that a test would not repeat, in words.
    Other {
        what: String,
    },
}

impl Action {
    /// Every text that came from a model or a page.
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Open { url: text }
            | Self::SelectTab { url: text }
            | Self::CloseTab { url: text }
            | Self::Request { url: text, .. }
            | Self::Fill { text, .. }
            | Self::Type { text }
            | Self::Press { key: text }
            | Self::Other { what: text } => vec![text],
            Self::NewTab { url: text } | Self::Paste { text } => text.iter_mut().collect(),
            Self::Select { labels: list, .. }
            | Self::Upload { paths: list, .. }
            | Self::Command { argv: list } => list.iter_mut().collect(),
            Self::Dialog { message, text, .. } => [message].into_iter().chain(text).collect(),
            Self::Script { source, args } => vec![source, args],
            Self::Emulate { settings } => settings.texts(),
            Self::Route { route } => route.texts(),
            Self::History { .. }
            | Self::Unroute { .. }
            | Self::Close
            | Self::Click { .. }
            | Self::Hover
            | Self::Scroll { .. }
            | Self::Drag { .. }
            | Self::Drop
            | Self::Viewport { .. } => Vec::new(),
        }
    }
}
