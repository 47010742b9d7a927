//! Finding and inspecting elements, across a page's frames.

use std::time::Duration;

use crate::Permit;
use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::cap::PageRead;

use super::read::FRAME_LIMIT;
use super::refs::{Described, mask_all};
use super::script::{ANSWER_LIMIT, Place};
use super::{Session, dialog};
use crate::{Candidate, Choice, Element, Error, Fit, Locator, Matches, Result};

const LONGEST_PAUSE: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
struct Found {
    invalid: Option<String>,
    total: u32,
    items: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    element: Described,
    fit: u8,
    matched: String,
}

impl Session {
    pub async fn find(
        &mut self,
        permit: &Permit<PageRead>,
        locator: &Locator,
        within: Option<&str>,
        limit: u32,
    ) -> Result<Matches> {
        let tab = self.tab().await?;
        let (place, within) = match within {
            Some(reference) => {
                let target = self.readable_target(permit, reference).await?;
                self.script_on::<Described>(&target, "inspect", (target.id,))
                    .await?;
                (target.place, Some(target.id))
            }
            None => (self.main_place(tab)?, None),
        };
        self.require_reach(permit, &place)?;
        let mut matches = Matches::default();
        let limit = limit.min(5000);
        match self
            .find_in(
                permit,
                &place,
                locator,
                within,
                (limit, ANSWER_LIMIT),
                &mut matches,
            )
            .await
        {
            // A page that is being replaced has nothing to find yet.
            Err(Error::NotReady(_)) => Ok(Matches::default()),
            other => other.map(|()| matches),
        }
    }

    async fn find_in(
        &mut self,
        permit: &Permit<PageRead>,
        place: &Place,
        locator: &Locator,
        within: Option<u32>,
        limits: (u32, Duration),
        matches: &mut Matches,
    ) -> Result<()> {
        let (kind, value, name) = match locator {
            Locator::Css(css) => ("css", css, None),
            Locator::Role { role, name } => ("role", role, name.as_ref()),
            Locator::Label(text) => ("label", text, None),
            Locator::Text(text) => ("text", text, None),
            Locator::Placeholder(text) => ("placeholder", text, None),
            Locator::TestId(id) => ("testId", id, None),
        };
        self.survey_roots(place, limits.1).await?;
        let query = json!({ "kind": kind, "value": value, "name": name, "within": within, "limit": limits.0 });
        let found: Found = self.script(place, "findElements", (query,)).await?;
        if let Some(message) = found.invalid {
            return Err(Error::Invalid(message));
        }
        matches.total += found.total;
        let (masker, wanted) = (self.masker(), name.unwrap_or(value).to_lowercase());
        for Finding {
            element,
            fit,
            matched,
        } in found.items
        {
            // Matching on a secret's letters would let a caller spell it out.
            let masked = masker.mask(&matched);
            if masked != matched && !masked.to_lowercase().contains(wanted.trim()) {
                matches.total -= 1;
                continue;
            }
            let fit = [Fit::Exact, Fit::OtherCase]
                .get(usize::from(fit))
                .copied()
                .unwrap_or(Fit::Part);
            matches.candidates.push(Candidate {
                element: self.element(place, element),
                fit,
            });
        }

        let frames = self.frames_in(place).await?;
        if frames.is_empty() {
            return Ok(());
        }
        let owners: Vec<u32> = frames.iter().map(|frame| frame.0).collect();
        let searched: Vec<u32> = self.script(place, "shownWithin", (owners, within)).await?;
        for (_, frame) in frames.iter().filter(|frame| searched.contains(&frame.0)) {
            if permit.reaches(&self.policy_url(frame)) {
                match Box::pin(self.find_in(
                    permit,
                    frame,
                    locator,
                    None,
                    (limits.0, FRAME_LIMIT),
                    matches,
                ))
                .await
                {
                    Ok(()) | Err(Error::NotReady(_) | Error::Timeout(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    pub async fn inspect(&mut self, permit: &Permit<PageRead>, reference: &str) -> Result<Element> {
        let target = self.readable_target(permit, reference).await?;
        let described = self.script_on(&target, "inspect", (target.id,)).await?;
        Ok(self.element(&target.place, described))
    }

    pub async fn choices(
        &mut self,
        permit: &Permit<PageRead>,
        reference: &str,
    ) -> Result<Vec<Choice>> {
        let target = self.readable_target(permit, reference).await?;
        let mut choices: Vec<Choice> = self.script_on(&target, "choicesOf", (target.id,)).await?;
        mask_all(
            &self.masker(),
            choices
                .iter_mut()
                .flat_map(|choice| [&mut choice.label, &mut choice.value]),
            &mut Vec::new(),
        );
        Ok(choices)
    }

    pub async fn wait_for_change(&mut self, _: &Permit<PageRead>, most: Duration) -> Result<()> {
        let tab = self.tab().await?;
        if let Some(blocked) = dialog::blocking(&self.shared.lock(), tab) {
            return Err(blocked);
        }
        let pause = most.min(LONGEST_PAUSE);
        match self
            .script::<()>(&self.main_place(tab)?, "changed", (pause.as_millis(),))
            .await
        {
            Err(Error::NotReady(_)) => self.await_document().await,
            other => other?,
        }
        Ok(())
    }
}
