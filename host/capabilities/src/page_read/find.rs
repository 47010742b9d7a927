//! Finding elements, across a page's frames.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Permit, Result, Sealed, cap};

use super::FRAME_TIMEOUT;
use crate::bindings::wit::page_read::{Candidate, Fit, Locator, Matches};
use crate::element::Described;

const MAX_MATCHES: u32 = 5000;

/// What `findElements` in the page script returns.
#[derive(Deserialize)]
struct Found {
    invalid: Option<String>,
    total: u32,
    items: Vec<Match>,
}

#[derive(Deserialize)]
struct Match {
    element: Described,
    fit: usize,
}

struct Search<'a> {
    permit: &'a Permit<cap::PageRead>,
    locator: &'a Locator,
    limit: u32,
    matches: Matches,
}

pub async fn find(
    permit: &Permit<cap::PageRead>,
    locator: &Locator,
    within: Option<&str>,
    limit: u32,
) -> Result<Matches> {
    let tab = permit.tab().await?;
    let (frame, within) = match within {
        Some(reference) => {
            let element = tab.element(reference)?;
            element.call::<Described>("inspect", (element.id,)).await?;
            (element.frame, Some(element.id))
        }
        None => (tab.main_frame()?, None),
    };
    let none = || Matches {
        candidates: Vec::new(),
        total: 0,
    };
    let mut search = Search {
        permit,
        locator,
        limit: limit.min(MAX_MATCHES),
        matches: none(),
    };
    match search.add(&frame, within, PAGE_TIMEOUT).await {
        // A page that is being replaced has nothing to find yet.
        Err(Error::NotReady(_)) => Ok(none()),
        other => other.map(|()| search.matches),
    }
}

impl Search<'_> {
    /// Adds the matches of a frame, and of the frames inside it.
    async fn add(&mut self, frame: &Frame, within: Option<u32>, timeout: Duration) -> Result<()> {
        let (kind, value, name) = match self.locator {
            Locator::Css(css) => ("css", css, None),
            Locator::Role(query) => ("role", &query.role, query.name.as_ref()),
            Locator::Label(text) => ("label", text, None),
            Locator::Text(text) => ("text", text, None),
            Locator::Placeholder(text) => ("placeholder", text, None),
            Locator::TestId(id) => ("testId", id, None),
        };
        frame.find_closed_roots(timeout).await?;
        let query = json!({ "kind": kind, "value": value, "name": name, "within": within, "limit": self.limit });
        // Matching on a secret's letters would let a caller spell it out. The page is never sent a
        // secret: it is told which of its own texts hold one.
        let mut secret_texts = None;
        if self.permit.knows_secrets() {
            let compared: Sealed = frame.call("textsToCheck", (&query,)).await?;
            let wanted = match self.locator {
                Locator::Css(_) => None,
                Locator::Role(_) => Some(name.map_or("", String::as_str)),
                _ => Some(value.as_str()),
            };
            secret_texts = Some(self.permit.secret_texts(&compared, wanted));
        }
        let found: Found = frame.call("find", (query, secret_texts)).await?;
        if let Some(message) = found.invalid {
            return Err(Error::Invalid(message));
        }
        self.matches.total += found.total;
        self.matches
            .candidates
            .extend(found.items.into_iter().map(|Match { element, fit }| {
                Candidate {
                    element: element.in_frame(frame),
                    fit: [Fit::Exact, Fit::OtherCase]
                        .get(fit)
                        .copied()
                        .unwrap_or(Fit::Part),
                }
            }));

        let children = frame.children().await?;
        if children.is_empty() {
            return Ok(());
        }
        let owners: Vec<u32> = children.iter().map(|child| child.0).collect();
        let searched: Vec<u32> = frame.call("shownWithin", (owners, within)).await?;
        for (owner, child) in &children {
            if searched.contains(owner) && child.is_shown() {
                match Box::pin(self.add(child, None, FRAME_TIMEOUT)).await {
                    Ok(()) | Err(Error::NotReady(_) | Error::Timeout(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }
}
