//! A checked target or selector, and one try at finding it.

use std::fmt;

use super::Target;
use super::choose::{best, choose, is_reachable, list};
use super::selector::{self, Selector};
use crate::page_read::{self, Candidate, Fit, Locator, Matches, RoleQuery};
use crate::text::{clip, quote};
use crate::types::{Element, ErrorKind};
use crate::{Error, Result};

/// How many matches are fetched to choose among.
const LIMIT: u32 = 20;

/// How many elements one CSS scope may match.
const MOST_SCOPES: u32 = 200;

/// A way to find one element.
#[derive(Clone, Debug)]
pub struct Query {
    by: By,
    within: Option<Box<Query>>,
    nth: Option<i32>,
    exact: bool,
}

#[derive(Clone, Debug)]
enum By {
    Ref(String),
    Locator(Locator),
    /// A ref, CSS or text, whichever finds something.
    Bare(String),
}

/// An argument's name, its value, and what to make of that.
type Kind<'a> = (&'a str, &'a Option<String>, &'a dyn Fn(String) -> By);

impl Target {
    /// Checks the arguments. Gives none if they name no element.
    pub fn query(&self) -> Result<Option<Query>> {
        let role = |role: String| {
            Locator::Role(RoleQuery {
                role: role.trim().to_lowercase(),
                name: self.name.clone(),
            })
        };
        let kinds: [Kind; 7] = [
            ("ref", &self.reference, &|text| {
                By::Ref(selector::bare_ref(&text).to_owned())
            }),
            ("role", &self.role, &|text| By::Locator(role(text))),
            ("label", &self.label, &|text| {
                By::Locator(Locator::Label(text))
            }),
            ("text", &self.text, &|text| By::Locator(Locator::Text(text))),
            ("placeholder", &self.placeholder, &|text| {
                By::Locator(Locator::Placeholder(text))
            }),
            ("testId", &self.test_id, &|text| {
                By::Locator(Locator::TestId(text))
            }),
            ("css", &self.css, &|text| By::Locator(Locator::Css(text))),
        ];
        let given: Vec<_> = kinds
            .iter()
            .filter_map(|(key, value, by)| Some((key, value.as_ref()?, by)))
            .collect();
        let by = match given[..] {
            _ if self.name.is_some() && self.role.is_none() => {
                return Err(Error::invalid(
                    "`name` needs `role`, such as button. Without a role, use `label` or `text`.",
                ));
            }
            [] if self.within.is_some() || self.nth.is_some() => {
                return Err(missing_target("`within` and `nth` narrow a target"));
            }
            [] => return Ok(None),
            [(key, value, _)] if value.trim().is_empty() => {
                return Err(Error::invalid(format!(
                    "`{key}` is empty. Give it a value."
                )));
            }
            [(_, value, by)] => by(value.clone()),
            [(first, ..), (second, ..), ..] => {
                return Err(Error::invalid(format!(
                    "Give one target, not both `{first}` and `{second}`. To narrow one, use `within` or `nth`."
                )));
            }
        };
        let within = self
            .within
            .as_deref()
            .map(Query::selector)
            .transpose()?
            .map(Box::new);
        Ok(Some(Query {
            by,
            within,
            nth: self.nth,
            exact: self.exact.unwrap_or(false),
        }))
    }

    /// Like [`Self::query`], for a `purpose` such as `click` that cannot do without an element.
    pub fn required(&self, purpose: &str) -> Result<Query> {
        self.query()?
            .ok_or_else(|| missing_target(&format!("{purpose} needs a target")))
    }
}

fn missing_target(reason: &str) -> Error {
    Error::invalid(format!(
        "{reason}: give `ref`, `role` with `name`, `label`, `text`, `placeholder`, `testId` or `css`."
    ))
}

impl Query {
    /// From one string: a ref, CSS or visible text. A `css=` or `text=` prefix says which.
    pub fn selector(text: &str) -> Result<Self> {
        let (by, exact) = match selector::parse(text)? {
            Selector::Ref(reference) => (By::Ref(reference), false),
            Selector::Css(css) => (By::Locator(Locator::Css(css)), false),
            Selector::Text { text, exact } => (By::Locator(Locator::Text(text)), exact),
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
            By::Locator(_) => false,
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

    fn matches(&self) -> Result<Matches> {
        let within = self.within.as_deref().map(resolve_container).transpose()?;
        let within = within.as_ref().map(|element| element.ref_.as_str());
        let found = match &self.by {
            By::Ref(reference) => by_ref(reference),
            By::Locator(locator) => self.find(locator, within),
            By::Bare(text) => self.either_reading(text),
        };
        found.map_err(|error| match &self.within {
            Some(container)
                if error.kind == ErrorKind::Stale && !container.is_ref() && !self.is_ref() =>
            {
                Error::not_ready("the page keeps replacing its container")
            }
            _ => error,
        })
    }

    fn find(&self, locator: &Locator, within: Option<&str>) -> Result<Matches> {
        let mut matches = page_read::find(locator, within, LIMIT)?;
        if self.nth.is_some() && matches.total > LIMIT {
            matches = page_read::find(locator, within, matches.total)?;
        }
        if self.exact {
            keep_exact(&mut matches);
        }
        Ok(matches)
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
            | By::Ref(words) => (None, words),
        }
    }
}

fn resolve_container(container: &Query) -> Result<Element> {
    container.resolve().map_err(|error| match error.kind {
        ErrorKind::NotReady => Error::not_ready(format!("for `within`, {}", error.message)),
        _ => Error::new(error.kind, format!("In `within`: {}", error.message)),
    })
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
            By::Locator(Locator::Text(words)) => ("text=", words),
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
    let matches = page_read::find(&Locator::Css(css.to_owned()), None, MOST_SCOPES)?;
    let shown = quote(&clip(css, 120));
    match matches.total {
        0 => Err(Error::invalid(format!(
            "Nothing matches css={shown}. Check it, wait for it with browser_wait, or leave it out to read the whole page."
        ))),
        total if total > MOST_SCOPES => Err(Error::invalid(format!(
            "css={shown} matches {total} elements, and at most {MOST_SCOPES} can be read. Give the element that holds them."
        ))),
        _ => Ok(matches
            .candidates
            .into_iter()
            .map(|found| found.element.ref_)
            .collect()),
    }
}
