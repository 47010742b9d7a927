//! Reading a policy file.

mod check;
mod error;
mod shape;
mod text;

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

pub use error::PolicyError;
pub(crate) use shape::{ElementRule, Origins, PluginRule, RequestRule, SecretRule, Site};

use crate::Policy;
use error::Fault;

/// The newest format that this release reads.
const VERSION: i64 = 1;

impl Policy {
    /// Parses the text of a policy file.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        Self::parse_file("policy", text.as_bytes())
    }

    /// Parses a file's bytes, in UTF-8 or UTF-16. Errors call the file `name`.
    pub fn parse_file(name: &str, bytes: &[u8]) -> Result<Self, PolicyError> {
        let text =
            text::decode(bytes).map_err(|(text, fault)| PolicyError::new(name, &text, fault))?;
        read(&text).map_err(|fault| PolicyError::new(name, &text, fault))
    }
}

fn read(text: &str) -> Result<Policy, Fault> {
    // The version goes first: a newer file is likely to have keys that are
    // unknown here, and those are not what its owner needs to hear about.
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<toml::Spanned<i64>>,
    }
    if let Some(version) = toml::from_str::<Versioned>(text)?.version {
        let number = *version.get_ref();
        if number != VERSION {
            let fix = if number > VERSION {
                "Upgrade Tabwarden to use this file."
            } else {
                "Write version = 1."
            };
            let message = format!(
                "this policy has version {number}, and this release reads version {VERSION}. {fix}"
            );
            return Err(Fault::at(version.span(), message));
        }
    }
    check::build(toml::from_str(text)?)
}

/// The JSON Schema of the policy file, for editors.
pub fn json_schema() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
    settings
        .into_generator()
        .into_root_schema_for::<shape::File>()
        .to_value()
}

/// TOML has no null: a key that is optional is simply left out.
fn without_null(schema: &mut Schema) {
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
    if schema.get("default") == Some(&Value::Null) {
        schema.remove("default");
    }
    schema.remove("format");
}

/// Deserializes through `FromStr`. The error is raised inside the visitor, so
/// that it points at the string and not at the list around it.
pub(crate) fn from_text<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: FromStr<Err: fmt::Display>,
{
    struct Text<T>(PhantomData<T>);

    impl<T: FromStr<Err: fmt::Display>> serde::de::Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string in quotes")
        }

        fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    deserializer.deserialize_str(Text(PhantomData))
}
