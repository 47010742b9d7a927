//! A target as a tool's arguments give it.

use super::query::{By, Query};
use super::selector;
use crate::page_read::{Locator, RoleQuery};
use crate::{Error, Result, args};

/// The arguments that name an element. Add them to a tool's with `#[serde(flatten)]`.
#[args]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// From a snapshot, such as e7
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// ARIA role, with name
    pub role: Option<String>,
    pub name: Option<String>,
    pub label: Option<String>,
    pub text: Option<String>,
    pub placeholder: Option<String>,
    pub test_id: Option<String>,
    pub css: Option<String>,
    /// Selector of an ancestor, or a text in its row
    pub within: Option<String>,
    /// Which match, from 0
    pub nth: Option<i32>,
    /// Whole text, same case
    pub exact: Option<bool>,
}

/// An argument's name, its value, and what to make of that.
type Kind<'a> = (&'a str, &'a Option<String>, &'a dyn Fn(String) -> By);

impl Target {
    /// Checks the arguments. Returns none if they name no element. An empty one counts as absent.
    pub fn query(&self) -> Result<Option<Query>> {
        self.without_empty().checked()
    }

    /// Whether the caller sends empty values for the arguments that it does not use, as strict
    /// function calling does. A zero beside them is then such a value too.
    pub fn is_padded(&self) -> bool {
        let ways = [
            &self.reference,
            &self.role,
            &self.label,
            &self.text,
            &self.placeholder,
            &self.test_id,
            &self.css,
        ];
        ways.iter().any(|way| way.as_deref() == Some(""))
    }

    /// The same target, less the arguments that say nothing.
    pub fn without_empty(&self) -> Self {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let mut kept = Self {
            reference: given(&self.reference),
            role: given(&self.role),
            // With `exact`, an empty name asks for an element that has none.
            name: match self.exact {
                Some(true) if given(&self.role).is_some() => self.name.clone(),
                _ => given(&self.name),
            },
            label: given(&self.label),
            text: given(&self.text),
            placeholder: given(&self.placeholder),
            test_id: given(&self.test_id),
            css: given(&self.css),
            within: given(&self.within),
            nth: None,
            exact: self.exact.filter(|&exact| exact),
        };
        let names_element = kept
            != Self {
                exact: kept.exact,
                ..Self::default()
            };
        kept.nth = self
            .nth
            .filter(|&nth| nth != 0 || names_element && !self.is_padded());
        kept
    }

    fn checked(&self) -> Result<Option<Query>> {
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
