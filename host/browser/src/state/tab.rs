//! A tab and its frames.

use std::collections::HashMap;
use std::sync::Arc;

use secrecy::SecretString;
use tabwarden_policy::Refusal;
use tokio::time::Instant;

use crate::cdp::Link;
use crate::{Dialog, Tree};

pub struct Tab {
    pub id: u32,
    /// The browser's id for the tab, which is also its main frame's.
    pub target: String,
    pub link: Link,
    pub opener: Option<u32>,
    /// Whether the caller knows of it.
    pub announced: bool,
    /// Whether it was asked for or has loaded something.
    pub used: bool,
    pub frames: HashMap<String, Frame>,
    pub dialog: Option<Dialog>,
    /// The URL of the frame that opened the dialog, and a prompt's suggested answer.
    pub dialog_url: String,
    pub dialog_default: String,
    /// Whether the last command timed out.
    pub stuck: bool,
    /// Whether the caller asked for the navigation that is under way.
    pub steering: bool,
    /// Why the policy stopped that navigation, until its caller has been told.
    pub turned_back: Option<TurnedBack>,
    /// The navigation that `open` is watching.
    pub opening: Option<Opening>,
    /// What the page's guard saw of the input in flight.
    pub landings: Vec<Landing>,
    /// The input behind a file chooser that has opened: its frame and backend node.
    pub chooser: Option<(String, i64)>,
    /// What the running HTML drag carries.
    pub drag: Option<serde_json::Value>,
    /// The last document that was seen to take pointer input.
    pub pointed_at: u64,
    pub remembered: Option<Tree>,
}

pub struct Frame {
    pub parent: Option<String>,
    pub url: String,
    pub document: u64,
    /// The target whose process holds the frame.
    pub link: Link,
    pub world: Option<World>,
    /// The page script's id for the element that holds this frame.
    pub owner: Option<u32>,
    pub loading: Loading,
}

/// The isolated world in which the page script runs.
#[derive(Clone)]
pub struct World {
    pub link: Link,
    pub context: i64,
    /// Context numbers repeat in a new process. This does not.
    pub unique: Arc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Loading {
    Idle,
    /// The page asked for a navigation, which may not come.
    Requested(Instant),
    Fetching {
        loader: String,
        url: String,
        since: Instant,
    },
    Parsing(Instant),
    /// Parsed, and waiting for the load event.
    Finishing(Instant),
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Landing {
    /// The pointer is over the element.
    Over,
    /// The press, the key or the text reached the element that was judged.
    Reached,
    /// It was about to reach something else, and was stopped.
    Stopped,
}

#[derive(Default)]
pub struct Opening {
    pub credentials: Option<Credentials>,
    /// Why the request failed, where the tab was kept on its old page.
    pub failure: Option<String>,
    /// Whether to answer with an empty page and send nothing.
    pub stand_in: bool,
}

pub struct TurnedBack {
    pub refusal: Refusal,
    /// Whether an earlier request of the navigation did leave.
    pub redirected: bool,
}

pub struct Credentials {
    pub origin: String,
    pub user: SecretString,
    pub password: SecretString,
}

impl Tab {
    pub fn new(id: u32, target: String, link: Link, document: u64) -> Self {
        let frames = HashMap::from([(target.clone(), Frame::new(None, link.clone(), document))]);
        Self {
            id,
            target,
            link,
            opener: None,
            announced: false,
            used: false,
            frames,
            dialog: None,
            dialog_url: String::new(),
            dialog_default: String::new(),
            stuck: false,
            steering: false,
            turned_back: None,
            opening: None,
            landings: Vec::new(),
            chooser: None,
            drag: None,
            pointed_at: 0,
            remembered: None,
        }
    }

    pub fn main(&self) -> &Frame {
        &self.frames[&self.target]
    }

    pub fn url(&self) -> &str {
        &self.main().url
    }

    pub fn is_stand_in(&self) -> bool {
        self.opening
            .as_ref()
            .is_some_and(|opening| opening.stand_in)
    }

    pub fn children(&self, parent: &str) -> impl Iterator<Item = (&String, &Frame)> {
        self.frames
            .iter()
            .filter(move |(_, frame)| frame.parent.as_deref() == Some(parent))
    }

    pub fn remove_children(&mut self, parent: &str) {
        let children: Vec<String> = self.children(parent).map(|(id, _)| id.clone()).collect();
        for child in children {
            self.frames.remove(&child);
            self.remove_children(&child);
        }
    }

    /// The URL by which the policy judges a frame. A frame with no address of
    /// its own, such as `about:srcdoc`, is judged by the page that made it.
    pub fn policy_url(&self, frame: &str) -> String {
        let frame = self.frames.get(frame).unwrap_or_else(|| self.main());
        let url = frame.url.strip_prefix("blob:").unwrap_or(&frame.url);
        match &frame.parent {
            Some(parent) if !url.starts_with("http") => self.policy_url(parent),
            _ => url.to_owned(),
        }
    }
}

impl Frame {
    pub fn new(parent: Option<String>, link: Link, document: u64) -> Self {
        Self {
            parent,
            url: "about:blank".into(),
            document,
            link,
            world: None,
            owner: None,
            loading: Loading::Idle,
        }
    }
}
