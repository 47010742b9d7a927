//! The `fields` of a rule.

use regex::Regex;
use serde::{Deserialize, Deserializer, de};

use super::Match;
use crate::request::{Content, Field, Request};
use crate::rules::invalid_regex;

/// Names every field that the rule does not name.
const OTHERS: &str = "*";

/// Dotted names, each with a regular expression for the whole value.
#[derive(Debug, Clone)]
pub(crate) struct FieldPatterns(Vec<(String, Regex)>);

impl FieldPatterns {
    /// A field may come twice, in another letter case, or as a list. Servers differ on which value
    /// counts, so it is a sure match only if all of them fit.
    pub fn matches(&self, request: &Request) -> Match {
        if request.content != Content::Fields {
            return Match::Maybe;
        }
        let fields: Vec<_> = (request.fields.iter())
            .map(|field| {
                let name = Field::dotted(&field.name);
                (fold(&name), name, field.value.as_str())
            })
            .collect();
        let each = self.0.iter().map(|(name, pattern)| {
            let mut values = Vec::new();
            if name == OTHERS {
                let is_named = |field: &str| self.0.iter().any(|(name, _)| covers(name, field));
                values.extend(fields.iter().filter(|it| !is_named(&it.1)).map(|it| it.2));
            } else {
                let folded = fold(name);
                values.extend(
                    fields
                        .iter()
                        .filter(|it| covers(&folded, &it.0))
                        .map(|it| it.2),
                );
            }
            if values.is_empty() || (name != OTHERS && !fields.iter().any(|it| covers(name, &it.1)))
            {
                values.push("");
            }
            Match::new(values.iter().all(|value| pattern.is_match(value)), || {
                values.iter().any(|value| pattern.is_match(value))
            })
        });
        each.min().unwrap_or(Match::Yes)
    }

    /// TOML reads `issue.state = ""` as a table inside a table.
    fn add(&mut self, prefix: &str, table: toml::Table) -> Result<(), String> {
        for (key, value) in table {
            let name = format!("{prefix}{}", Field::dotted(&key));
            let source = match value {
                toml::Value::Table(inner) => {
                    self.add(&format!("{name}."), inner)?;
                    continue;
                }
                toml::Value::String(source) => source,
                toml::Value::Array(_) => {
                    return Err(format!(
                        "the field `{name}` takes one regular expression. Write a choice as \"a|b\"."
                    ));
                }
                scalar => regex::escape(&scalar.to_string()),
            };
            if name != OTHERS && name.contains('*') {
                return Err(format!(
                    "the name `{name}` takes no wildcard. A name covers all the fields inside it."
                ));
            }
            // On its own first, or `a)|(b` would slip its anchors.
            let whole = Regex::new(&source).and_then(|_| Regex::new(&format!("^(?s:{source})$")));
            let whole =
                whole.map_err(|error| invalid_regex(&format!("the field `{name}`"), &error))?;
            self.0.push((name, whole));
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for FieldPatterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (table, mut patterns) = (toml::Table::deserialize(deserializer)?, Self(Vec::new()));
        patterns.add("", table).map_err(de::Error::custom)?;
        Ok(patterns)
    }
}

/// Whether a field has this name, or is inside what has it.
fn covers(name: &str, field: &str) -> bool {
    (field.strip_prefix(name)).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Both ways, since the long s and the Kelvin sign each fold one way only.
fn fold(name: &str) -> String {
    name.trim().to_uppercase().to_lowercase()
}
