//! Values that the host types for the model, which knows them only by name.

use std::collections::BTreeMap;
use std::ops::Range;

use secrecy::{ExposeSecret, SecretString};

use crate::decide::Policy;
use crate::masker::Masker;
use crate::mention::{self, Piece};
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal, Rule, SecretProblem};
use crate::rules::SecretRule;
use crate::suggest::nearest;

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
        for (name, rule) in &policy.config.secrets {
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
        mention::mentions_secret(text)
    }

    /// Splits a text at its mentions of secrets.
    pub fn pieces(text: &str) -> Vec<Piece<'_>> {
        mention::pieces(text)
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
            Piece::Secret(name) => self.value(name, frame_url, password_field, false),
        });
        parts.collect::<Result<String, _>>().map(SecretString::from)
    }

    /// A masker that knows every value.
    pub fn masker(&self) -> Masker {
        self.masker.clone()
    }

    /// The names of the secrets that have an occurrence in `text`, in any
    /// spelling that the masker knows, which overlaps the bytes of `part`.
    pub fn found_in(&self, text: &str, part: Range<usize>) -> Vec<&str> {
        self.masker.secrets_in(text, part)
    }

    /// Checks that what was copied or is being dragged may go to a field, and returns the names of
    /// the secrets that it holds a part of. A selection has `text`, what is `before` and `after` it,
    /// and the `secrets` that were typed into its field. Any other value is searched whole.
    pub fn check_carried(
        &self,
        carried: &serde_json::Value,
        frame_url: &str,
        password_field: bool,
    ) -> Result<Vec<String>, Refusal> {
        let text = carried["text"]
            .as_str()
            .map_or_else(|| carried.to_string(), String::from);
        let [before, after] =
            ["before", "after"].map(|key| carried[key].as_str().unwrap_or_default());
        let mut names = self.found_in(
            &[before, &text, after].concat(),
            before.len()..before.len() + text.len(),
        );
        let typed = carried["secrets"].as_array().filter(|_| !text.is_empty());
        names.extend(typed.into_iter().flatten().filter_map(|name| name.as_str()));
        let check = |name: &str| {
            self.may_go_to(name, frame_url, password_field)
                .map(|()| name.into())
        };
        names.into_iter().map(check).collect()
    }

    /// The checks of [`Secrets::reveal`], for a secret that is pasted or
    /// dropped into a field in a frame at `frame_url`.
    pub fn may_go_to(
        &self,
        name: &str,
        frame_url: &str,
        password_field: bool,
    ) -> Result<(), Refusal> {
        self.value(name, frame_url, password_field, true).map(drop)
    }

    fn value(
        &self,
        name: &str,
        frame_url: &str,
        password_field: bool,
        pasted: bool,
    ) -> Result<&str, Refusal> {
        let refuse = |rule, problem| {
            Err(Refusal::black(
                rule,
                Cause::Secret {
                    name: name.to_owned(),
                    problem,
                    pasted,
                },
            ))
        };
        let Some((rule, value)) = self.entries.get(name) else {
            let nearest = nearest(name, self.entries.keys().map(String::as_str)).map(Into::into);
            return refuse(Rule::Secrets, SecretProblem::Unknown { nearest });
        };
        let origin = Origin::parse(frame_url);
        if !origin
            .as_ref()
            .is_some_and(|at| rule.origins.iter().any(|each| each.matches(at)))
        {
            let origin = origin.map(|origin| origin.to_string());
            return refuse(
                Rule::SecretOrigins(name.into()),
                SecretProblem::WrongOrigin { origin },
            );
        }
        if !password_field && !rule.any_field {
            return refuse(
                Rule::SecretAnyField(name.into()),
                SecretProblem::NotPasswordField,
            );
        }
        match value {
            Some(value) => Ok(value.expose_secret()),
            None => {
                let variable = rule.variable(name).into();
                refuse(
                    Rule::SecretEnv(name.into()),
                    SecretProblem::Unset { variable },
                )
            }
        }
    }
}
