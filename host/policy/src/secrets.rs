//! Values that the host types for the model, which knows them only by name.

use std::collections::BTreeMap;

use secrecy::{ExposeSecret, SecretString};

use crate::file::SecretRule;
use crate::origin::Origin;
use crate::refusal::quoted;
use crate::{Masker, Policy, Refusal, Zone, nearest};

const OPENING: &str = "{{secret:";

/// A part of a text that may mention secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The NAME of `{{secret:NAME}}`.
    Secret(&'a str),
}

/// The secrets of one policy, with their values.
#[derive(Debug, Clone, Default)]
pub struct Secrets {
    entries: BTreeMap<String, (SecretRule, Option<SecretString>)>,
    masker: Masker,
}

impl Secrets {
    /// Takes each value from `variable`, which reads the environment. A secret
    /// whose variable is unset or empty is refused when it is used.
    pub fn load(policy: &Policy, variable: impl Fn(&str) -> Option<String>) -> Self {
        let mut secrets = Self::default();
        for (name, rule) in &policy.secrets {
            let value = variable(rule.variable(name)).filter(|value| !value.is_empty());
            if let Some(value) = &value {
                secrets.masker.add_secret(name, value);
            }
            secrets
                .entries
                .insert(name.clone(), (rule.clone(), value.map(SecretString::from)));
        }
        secrets
    }

    /// The name and the variable of each secret that has no value.
    pub fn unset(&self) -> Vec<(&str, &str)> {
        let missing = self
            .entries
            .iter()
            .filter(|(_, (_, value))| value.is_none());
        missing
            .map(|(name, (rule, _))| (name.as_str(), rule.variable(name)))
            .collect()
    }

    /// The environment variable behind a secret.
    pub fn variable<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.entries.get(name).map(|(rule, _)| rule.variable(name))
    }

    /// Whether the text holds a `{{secret:NAME}}`.
    pub fn mentioned(text: &str) -> bool {
        Self::pieces(text)
            .iter()
            .any(|piece| matches!(piece, Piece::Secret(_)))
    }

    /// Splits a text at its mentions of secrets.
    pub fn pieces(mut text: &str) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        while let Some((before, (name, after))) = text
            .split_once(OPENING)
            .and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
        {
            pieces.extend([Piece::Text(before), Piece::Secret(name.trim())]);
            text = after;
        }
        pieces.push(Piece::Text(text));
        pieces.retain(|piece| *piece != Piece::Text(""));
        pieces
    }

    /// The text with its secrets filled in, for a field in a frame at `frame_url`.
    pub fn reveal(
        &self,
        text: &str,
        frame_url: &str,
        password_field: bool,
    ) -> Result<SecretString, Refusal> {
        let parts = Self::pieces(text).into_iter().map(|piece| match piece {
            Piece::Text(text) => Ok(text),
            Piece::Secret(name) => self.value(name, frame_url, password_field),
        });
        parts.collect::<Result<String, _>>().map(SecretString::from)
    }

    /// A masker that knows every value.
    pub fn masker(&self) -> Masker {
        self.masker.clone()
    }

    fn value(&self, name: &str, frame_url: &str, password_field: bool) -> Result<&str, Refusal> {
        let refuse = |key: &str, reason: String, how: String| {
            Err(Refusal::new(
                Zone::Black,
                format!("secrets.{name}.{key}"),
                reason + " Nothing was typed.",
                how,
            ))
        };
        let Some((rule, value)) = self.entries.get(name) else {
            return Err(self.unknown(name));
        };
        let origin = Origin::parse(frame_url);
        if !origin
            .as_ref()
            .is_some_and(|at| rule.origins.iter().any(|each| each.matches(at)))
        {
            let at = origin.map_or("a frame with no origin".into(), |origin| origin.to_string());
            return refuse(
                "origins",
                format!("The secret {name} may not be used at {at}."),
                format!(
                    "An operator can add the origin to `origins` under [secrets.{name}] in the policy."
                ),
            );
        }
        if !password_field && !rule.any_field {
            return refuse(
                "any_field",
                format!("The secret {name} goes only into a password field, and this is not one."),
                format!(
                    "An operator can set any_field = true under [secrets.{name}] in the policy."
                ),
            );
        }
        match value {
            Some(value) => Ok(value.expose_secret()),
            None => refuse(
                "env",
                format!("The secret {name} has no value."),
                format!(
                    "An operator can set the environment variable {} and restart the server.",
                    rule.variable(name)
                ),
            ),
        }
    }

    fn unknown(&self, name: &str) -> Refusal {
        let hint = nearest(name, self.entries.keys().map(String::as_str))
            .map(|known| format!(" Did you mean {known}?"))
            .unwrap_or_default();
        let name = quoted(name);
        Refusal::new(
            Zone::Black,
            "secrets",
            format!("The policy has no secret {name}.{hint} Nothing was typed."),
            format!(
                "An operator can add a [secrets.{}] table with `env` and `origins` to the policy.",
                name.trim_matches('"')
            ),
        )
    }
}
