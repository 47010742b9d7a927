//! `--grid`: what a Selenium Grid has to offer, and asking it for a browser.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_policy::Reserved;
use ureq::http::Method;
use url::Url;

use super::Endpoint;
use crate::{Error, Result};

const STATUS_TIMEOUT: Duration = Duration::from_secs(10);
/// The Grid's own queue gives up after five minutes. An answer that is no
/// longer wanted is still awaited, so that its browser can be given back.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(330);
const BROWSER: &str = "chrome";

#[derive(Clone)]
pub struct Grid(pub Endpoint);

/// What the Grid could give now.
pub struct Room {
    /// The working nodes that have Chrome.
    pub nodes: usize,
    pub has_free_slot: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    uri: String,
    availability: String,
    max_sessions: usize,
    slots: Vec<Slot>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Slot {
    session: Option<Value>,
    stereotype: Value,
}

impl Node {
    fn chrome_slots(&self) -> impl Iterator<Item = &Slot> {
        self.slots
            .iter()
            .filter(|slot| self.availability == "UP" && slot.stereotype["browserName"] == BROWSER)
    }

    fn has_free_slot(&self) -> bool {
        self.slots
            .iter()
            .filter(|slot| slot.session.is_some())
            .count()
            < self.max_sessions
            && self.chrome_slots().any(|slot| slot.session.is_none())
    }
}

impl Grid {
    pub fn parse(text: &str) -> Result<Self> {
        Endpoint::parse("--grid", text, &["http", "https"], "http://localhost:4444").map(Self)
    }

    /// Also reserves the nodes, since each would start a browser for a page that asked.
    pub async fn room(&self, reserved: &Reserved) -> Result<Room> {
        let (_, mut status) = self
            .0
            .send(Method::GET, "status", None, STATUS_TIMEOUT)
            .await
            .map_err(|cause| {
                self.failed(&format!(
                    "cannot be reached: {cause}. Check --grid, and that the hub is running"
                ))
            })?;
        let Some(Ok(nodes)) = status
            .pointer_mut("/value/nodes")
            .map(|nodes| serde_json::from_value::<Vec<Node>>(nodes.take()))
        else {
            // A hosted Grid keeps its nodes to itself, and starts them on demand.
            return Ok(Room {
                nodes: 1,
                has_free_slot: true,
            });
        };
        let addresses: Vec<_> = nodes
            .iter()
            .filter_map(|node| Url::parse(&node.uri).ok())
            .collect();
        let reserved = reserved.clone();
        let reserving = move || {
            for url in addresses {
                Endpoint::new(url).reserve(&reserved, "a node of the Selenium Grid");
            }
        };
        let _ = tokio::task::spawn_blocking(reserving).await;
        Ok(Room {
            nodes: nodes
                .iter()
                .filter(|node| node.chrome_slots().next().is_some())
                .count(),
            has_free_slot: nodes.iter().any(Node::has_free_slot),
        })
    }

    /// Returns the `value` of WebDriver's answer: `sessionId` and `capabilities`.
    pub(super) async fn new_session(&self, flags: Vec<String>) -> Result<Value> {
        let wanted = json!({ "capabilities": { "alwaysMatch": {
            "browserName": BROWSER,
            "unhandledPromptBehavior": "ignore",
            "goog:chromeOptions": { "args": flags, "prefs": crate::launch::preferences() },
        } } });
        self.command(Method::POST, "session", Some(wanted), QUEUE_TIMEOUT)
            .await
            .map_err(|cause| {
                self.failed(&format!(
                    "gave no browser: {cause}. Check that a node offers Chrome, and see its log"
                ))
            })
    }

    /// Returns the `value` of WebDriver's answer. The error is a clause.
    pub(super) async fn command(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
        limit: Duration,
    ) -> Result<Value, String> {
        let (status, mut answer) = self.0.send(method, path, body, limit).await?;
        match answer.get_mut("value") {
            Some(value) if status == 200 => Ok(value.take()),
            value => {
                let message = value
                    .and_then(|value| value["message"].as_str()?.lines().next().map(String::from));
                let message = message
                    .unwrap_or_else(|| format!("its answer (status {status}) is not a Grid's"));
                Err(message.trim_end_matches(['.', ' ']).to_owned())
            }
        }
    }

    pub fn failed(&self, clause: &str) -> Error {
        Error::Launch(format!("The Selenium Grid at {} {clause}.", self.0))
    }
}
