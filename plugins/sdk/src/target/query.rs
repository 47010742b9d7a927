//! A checked target or selector, and one try at finding it.

use std::fmt;

use super::choose::{best, choose, is_reachable, list};
use super::selector::{self, Selector};
use super::{nameless, within};
use crate::page_read::{self, Candidate, Fit, Locator, Matches, RoleQuery};
use crate::text::{clip, fold, quote};
use crate::types::{Element, ErrorKind};
use crate::{Error, Result};

/// How many matches are fetched to choose among.
const MAX_CANDIDATES: u32 = 20;

/// How many elements one CSS scope may match.
const MAX_SCOPES: u32 = 200;

/// A way to find one element.
#[derive(Clone, Debug)]
pub struct Query {
    pub(super) by: By,
    pub(super) within: Option<Box<Query>>,
    pub(super) nth: Option<i32>,
    pub(super) exact: bool,
}

#[derive(Clone, Debug)]
pub(super) enum By {
    Ref(String),
    Locator(Locator),
    /// A ref, CSS or text, whichever finds something.
    Bare(String),
    /// What followed `text=`: a text if the page shows it, and otherwise Playwright's syntax.
    TextOrChain(String),
}

impl Query {
    /// From one string: a ref, CSS or visible text. A `css=` or `text=` prefix says which.
    pub fn selector(text: &str) -> Result<Self> {
        let (by, exact) = match selector::parse(text)? {
            Selector::Ref(reference) => (By::Ref(reference), false),
            Selector::Css(css) => (By::Locator(Locator::Css(css)), false),
            Selector::Text { text, exact } => (By::Locator(Locator::Text(text)), exact),
            Selector::TextOrChain(text) => (By::TextOrChain(text), false),
            Selector::Bare(text) => (By::Bare(text), false),
        };
        Ok(Self {
            by,
            within: None,
            nth: None,
            exact,
        })
    }

    /// The field with this label.
    pub fn label(text: &str) -> Self {
        Self::locator(Locator::Label(text.to_owned()))
    }

    /// The element with this ARIA role and accessible name.
    pub fn role(role: &str, name: &str) -> Self {
        Self::locator(Locator::Role(RoleQuery {
            role: role.to_owned(),
            name: Some(name.to_owned()),
        }))
    }

    /// The element that a locator finds.
    pub fn locator(locator: Locator) -> Self {
        Self {
            by: By::Locator(locator),
            within: None,
            nth: None,
            exact: false,
        }
    }

    /// Whether it names an element by its ref, which no other element can come to have.
    pub fn is_ref(&self) -> bool {
        match &self.by {
            By::Ref(_) => true,
            By::Bare(text) => selector::as_ref(text).is_some(),
            By::Locator(_) | By::TextOrChain(_) => false,
        }
    }

    /// Tries once to find the one element. If there is none yet, the error is not-ready.
    pub fn resolve(&self) -> Result<Element> {
        choose(&self.matches()?, self.nth, &self.to_string())
    }

    /// Tries once to find the visible elements that match, however many they are.
    pub fn visible(&self) -> Result<Vec<Element>> {
        let found = match self.nth {
            Some(_) => self.resolve().map(|element| vec![element]),
            None => self
                .matches()
                .map(|matches| best(&matches.candidates).into_iter().cloned().collect()),
        };
        Ok(found?
            .into_iter()
            .filter(|element| element.visible)
            .collect())
    }

    /// Tries once to find every match in document order, hidden ones too. It ignores `nth`.
    pub fn all(&self) -> Result<Matches> {
        // With an `nth`, a search is not cut to the few candidates that a choice needs.
        let uncut = Self {
            nth: Some(0),
            ..self.clone()
        };
        uncut.matches()
    }

    fn matches(&self) -> Result<Matches> {
        match (&self.by, &self.within) {
            (By::Ref(reference), _) => by_ref(reference),
            (By::Bare(text), _) => self.either_reading(text),
            (By::TextOrChain(text), _) => self.text_or_chain(text),
            (By::Locator(locator), None) => self.find(locator, None),
            (By::Locator(locator), Some(container)) => self
                .find_within(locator, container)
                .map_err(|error| match error.kind {
                    ErrorKind::Stale if !container.is_ref() => {
                        Error::not_ready("the page keeps replacing its container")
                    }
                    _ => error,
                }),
        }
    }

    fn find_within(&self, locator: &Locator, container: &Self) -> Result<Matches> {
        let find = |within: &str| self.find(locator, Some(within));
        let found = container.matches();
        let is_text = found
            .as_ref()
            .is_ok_and(|found| container.was_read_as_text(found));
        let refs = within::containers(found, &container.to_string())?;
        match within::search(&refs, find)? {
            none if none.total == 0 && is_text => {
                within::search(&within::surroundings(&refs)?, find)
            }
            matches => Ok(matches),
        }
    }

    fn was_read_as_text(&self, found: &Matches) -> bool {
        let shows = |words: &str| {
            (found.candidates.iter()).all(|found| fold(&found.element.text).contains(&fold(words)))
        };
        match &self.by {
            By::Bare(words) => shows(words),
            by => matches!(by, By::Locator(Locator::Text(_))),
        }
    }

    fn find(&self, locator: &Locator, within: Option<&str>) -> Result<Matches> {
        let mut matches = page_read::find(locator, within, MAX_CANDIDATES)?;
        if self.nth.is_some() && matches.total > MAX_CANDIDATES {
            matches = page_read::find(locator, within, matches.total)?;
        }
        if matches.total == 0
            && let Locator::Role(RoleQuery {
                role,
                name: Some(name),
            }) = locator
        {
            matches = nameless::find(role, name, within, MAX_CANDIDATES)?;
        }
        if self.exact {
            keep_exact(&mut matches);
        }
        Ok(matches)
    }

    fn text_or_chain(&self, written: &str) -> Result<Matches> {
        let (text, exact) = selector::unquoted(written);
        let mut as_text = self.find(&Locator::Text(text.to_owned()), None)?;
        if exact {
            keep_exact(&mut as_text);
        }
        // "Next >>" is no chain, so it is a text that has yet to appear.
        if as_text.total > 0 || text.trim_end().ends_with(">>") {
            return Ok(as_text);
        }
        self.find(&Locator::Css(format!("text={written}")), None)
    }

    fn either_reading(&self, text: &str) -> Result<Matches> {
        let mut as_text = self.find(&Locator::Text(text.to_owned()), None)?;
        let (kind, prefix, other) = if self.is_ref() {
            keep_exact(&mut as_text);
            ("a ref", "ref", by_ref(text))
        } else {
            (
                "CSS",
                "css",
                self.find(&Locator::Css(text.to_owned()), None),
            )
        };
        let other = match other {
            Ok(other) => other,
            Err(error) if !matches!(error.kind, ErrorKind::Invalid | ErrorKind::Stale) => {
                return Err(error);
            }
            Err(error)
                if as_text.candidates.is_empty()
                    && (self.is_ref() || selector::resembles_css(text)) =>
            {
                return Err(error);
            }
            // A stale ref must not turn into a click on text that happens to spell it.
            Err(error) if error.kind == ErrorKind::Stale => return Err(error),
            Err(_) => return Ok(as_text),
        };
        let (by_text, by_other) = (best(&as_text.candidates), best(&other.candidates));
        let can_reach = |elements: &[&Element]| {
            elements
                .first()
                .is_some_and(|element| is_reachable(element))
        };
        if can_reach(&by_text) && can_reach(&by_other) && by_text != by_other {
            let (shown, by_other, by_text) =
                (quote(&clip(text, 80)), list(&by_other), list(&by_text));
            return Err(Error::invalid(format!(
                "{shown} is ambiguous. Use a ref, or start it with {prefix}= or text=.\nAs {kind} it finds:{by_other}\nAs text it finds:{by_text}"
            )));
        }
        Ok(
            if by_other.is_empty() || can_reach(&by_text) && !can_reach(&by_other) {
                as_text
            } else {
                other
            },
        )
    }

    /// The role and the words that are sought, to suggest something like them.
    pub(super) fn sought(&self) -> (Option<&str>, &str) {
        match &self.by {
            By::Locator(Locator::Role(query)) => {
                (Some(&query.role), query.name.as_deref().unwrap_or_default())
            }
            By::Locator(Locator::Label(words) | Locator::Placeholder(words)) => {
                (Some("textbox"), words)
            }
            By::Locator(Locator::Css(words) | Locator::Text(words) | Locator::TestId(words))
            | By::Bare(words)
            | By::TextOrChain(words)
            | By::Ref(words) => (None, words),
        }
    }
}

fn by_ref(reference: &str) -> Result<Matches> {
    let element = page_read::inspect(reference)?;
    Ok(Matches {
        candidates: vec![Candidate {
            element,
            fit: Fit::Exact,
        }],
        total: 1,
    })
}

fn keep_exact(matches: &mut Matches) {
    let before = matches.candidates.len();
    matches.candidates.retain(|found| found.fit == Fit::Exact);
    if matches.candidates.len() < before {
        matches.total = matches.candidates.len() as u32;
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, words) = match &self.by {
            By::Ref(words) => ("ref ", words),
            By::Bare(words) => ("", words),
            By::Locator(Locator::Role(query)) => ("role=", &query.role),
            By::Locator(Locator::Css(words)) => ("css=", words),
            By::Locator(Locator::Label(words)) => ("label=", words),
            By::Locator(Locator::Text(words)) | By::TextOrChain(words) => ("text=", words),
            By::Locator(Locator::Placeholder(words)) => ("placeholder=", words),
            By::Locator(Locator::TestId(words)) => ("testId=", words),
        };
        write!(f, "{key}{}", quote(&clip(words, 120)))?;
        if let By::Locator(Locator::Role(RoleQuery {
            name: Some(name), ..
        })) = &self.by
        {
            write!(f, " name={}", quote(&clip(name, 120)))?;
        }
        if let Some(nth) = self.nth {
            write!(f, " nth={nth}")?;
        }
        self.within
            .as_ref()
            .map_or(Ok(()), |container| write!(f, " within {container}"))
    }
}

/// The refs of the visible elements that CSS matches, for a tool that reads a part of the page.
pub fn scopes(css: &str) -> Result<Vec<String>> {
    let matches = page_read::find(&Locator::Css(css.to_owned()), None, MAX_SCOPES)?;
    let shown = quote(&clip(css, 120));
    match matches.total {
        0 => Err(Error::invalid(format!(
            "Nothing matches css={shown}. Check it, wait for it with browser_wait, or leave it out to read the whole page."
        ))),
        total if total > MAX_SCOPES => Err(Error::invalid(format!(
            "css={shown} matches {total} elements, and at most {MAX_SCOPES} can be read. Give the element that holds them."
        ))),
        _ => Ok(matches
            .candidates
            .into_iter()
            .map(|found| found.element.ref_)
            .collect()),
    }
}
