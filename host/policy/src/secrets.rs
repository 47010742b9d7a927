//! Values that the host types for the model, which knows them only by name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use secrecy::{ExposeSecret, SecretString};
use tabwarden_text::closest;

use crate::decide::Policy;
use crate::echo::{EchoMasker, base64_forms};
use crate::masker::Masker;
use crate::mention::{self, Piece};
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal, Rule, SecretProblem};
use crate::rules::SecretRule;
use crate::totp::{Seed, SeedError};

const MIN_UNGUESSABLE_CHARS: usize = 10;

/// The secrets of one policy, with their values.
#[derive(Debug, Clone, Default)]
pub struct Secrets {
    entries: BTreeMap<String, (SecretRule, Option<Value>)>,
    masker: Masker,
    /// Knows the values in base64. Only a plugin's own requests need it.
    base64: Arc<OnceLock<Masker>>,
}

/// What a secret's variable holds.
#[derive(Debug, Clone)]
enum Value {
    Text(SecretString),
    Seed(Seed),
    BadSeed(SeedError),
}

impl Secrets {
    /// See [`Secrets::logged_name`].
    pub const TOTP_SUFFIX: &str = ":totp";

    /// Takes each value from `variable`, which reads the environment. A secret
    /// whose variable is unset or empty is refused when it is used.
    pub fn load(policy: &Policy, variable: impl Fn(&str) -> Option<String>) -> Self {
        let mut secrets = Self::default();
        for (name, rule) in &policy.config.secrets {
            let value = variable(rule.variable(name)).filter(|value| !value.is_empty());
            if let Some(value) = &value {
                secrets.masker.add_secret(name, value);
            }
            let value = value.map(|value| match rule.totp {
                true => Seed::parse(&value).map_or_else(Value::BadSeed, Value::Seed),
                false => Value::Text(value.into()),
            });
            if let Some(Value::Seed(seed)) = &value {
                secrets.masker.add_seed(name, &seed.base32());
            }
            secrets.entries.insert(name.clone(), (rule.clone(), value));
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

    /// A warning, with its fix, for each `totp` secret whose value is no seed.
    pub fn bad_seeds(&self) -> Vec<String> {
        let warnings = self.entries.iter().filter_map(|(name, (rule, value))| {
            let Some(Value::BadSeed(error)) = value else {
                return None;
            };
            let (reason, fix) = error.sentences(name, rule.variable(name));
            Some(format!("{reason} {fix}"))
        });
        warnings.collect()
    }

    /// The names of the secrets that are short enough to try every value. Masking a guess confirms it.
    pub fn guessable(&self) -> Vec<&str> {
        let is_short = |text: &SecretString| {
            text.expose_secret().trim().chars().count() < MIN_UNGUESSABLE_CHARS
        };
        let short = (self.entries.iter())
            .filter(|(_, (_, value))| matches!(value, Some(Value::Text(text)) if is_short(text)));
        short.map(|(name, _)| name.as_str()).collect()
    }

    /// What the audit log calls a secret: its environment variable, and then
    /// [`Secrets::TOTP_SUFFIX`] if that holds a seed.
    pub fn logged_name(&self, name: &str) -> String {
        match self.entries.get(name) {
            Some((rule, _)) if rule.totp => [rule.variable(name), Self::TOTP_SUFFIX].concat(),
            Some((rule, _)) => rule.variable(name).into(),
            None => name.into(),
        }
    }

    /// Whether the text holds a `{{secret:NAME}}`.
    pub fn mentioned(text: &str) -> bool {
        mention::mentions_secret(text)
    }

    /// Splits a text at its mentions of secrets.
    pub fn pieces(text: &str) -> Vec<Piece<'_>> {
        mention::pieces(text)
    }

    /// The text with its secrets filled in, for a field in a frame at `frame_url`. A seed gives its
    /// current code, which is masked from then on.
    pub fn reveal(
        &self,
        text: &str,
        frame_url: &str,
        password_field: bool,
    ) -> Result<SecretString, Refusal> {
        let parts = Self::pieces(text).into_iter().map(|piece| match piece {
            Piece::Text(text) => Ok(text.to_owned()),
            Piece::Secret(name) => self.value(name, frame_url, password_field, false),
        });
        parts.collect::<Result<String, _>>().map(SecretString::from)
    }

    /// A secret's value for a header or the query of a plugin's own request to `url`.
    pub fn for_request(
        &self,
        name: &str,
        url: &str,
        in_query: bool,
    ) -> Result<SecretString, Refusal> {
        let refuse = |rule, problem| {
            let name = name.to_owned();
            Refusal::black(rule, Cause::SecretInRequest { name, problem })
        };
        let value = self.value(name, url, true, false);
        let value = value.map_err(|refusal| match *refusal.cause {
            Cause::Secret { problem, .. } => refuse(refusal.rule, problem),
            _ => refusal,
        })?;
        if in_query && !self.entries[name].0.any_field {
            let rule = Rule::SecretAnyField(name.into());
            return Err(refuse(rule, SecretProblem::NotPasswordField));
        }
        // A value that was read from a file often ends in a line break.
        Ok(value.trim_end_matches(['\r', '\n']).into())
    }

    /// The names of the secrets that have a value and may go to the origin of `url`.
    pub fn usable_at(&self, url: &str) -> Vec<&str> {
        let origin = Origin::parse(url);
        let is_there = |rule: &SecretRule| {
            (origin.as_ref()).is_some_and(|at| rule.origins.iter().any(|each| each.matches(at)))
        };
        (self.entries.iter())
            .filter(|(_, (rule, value))| value.is_some() && is_there(rule))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// A masker for what a server answers a plugin. It knows all that `known` does.
    pub fn echo_masker(&self, mut known: Masker) -> EchoMasker {
        known.add_all(self.base64.get_or_init(|| {
            let mut masker = Masker::default();
            for (name, (_, value)) in &self.entries {
                if let Some(Value::Text(text)) = value {
                    base64_forms(text.expose_secret().trim())
                        .for_each(|form| masker.add_secret(name, &form));
                }
            }
            masker
        }));
        EchoMasker(known)
    }

    /// A masker that knows every value.
    pub fn masker(&self) -> Masker {
        self.masker.clone()
    }

    /// The names of the secrets that have an occurrence in `text`, in any
    /// spelling that the masker knows, which overlaps the bytes of `part`.
    pub fn found_in(&self, text: &str, part: Range<usize>) -> Vec<String> {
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
        let typed = typed.into_iter().flatten().filter_map(|name| name.as_str());
        names.extend(typed.map(String::from));
        let check = |name: String| {
            self.may_go_to(&name, frame_url, password_field)
                .map(|()| name)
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
    ) -> Result<String, Refusal> {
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
            let nearest = closest(name, self.entries.keys().map(String::as_str)).map(Into::into);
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
        // Sites ask for a one-time code in an ordinary field.
        if !password_field && !rule.any_field && !rule.totp {
            return refuse(
                Rule::SecretAnyField(name.into()),
                SecretProblem::NotPasswordField,
            );
        }
        let variable = rule.variable(name).into();
        match value {
            Some(Value::Text(text)) => Ok(text.expose_secret().into()),
            Some(Value::Seed(seed)) => {
                let code = seed.code_at(SystemTime::now());
                self.masker.add_code(name, &code);
                Ok(code)
            }
            &Some(Value::BadSeed(error)) => refuse(
                Rule::SecretEnv(name.into()),
                SecretProblem::BadSeed { variable, error },
            ),
            None => refuse(
                Rule::SecretEnv(name.into()),
                SecretProblem::Unset { variable },
            ),
        }
    }
}
