//! Reading a policy file.

mod check;
mod error;
mod shape;
mod text;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

pub use error::PolicyError;

use crate::config::{Config, VERSION};
use error::SpannedError;

/// Parses a file's bytes, in UTF-8 or UTF-16. Errors call the file `name`.
pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Config, PolicyError> {
    let text = text::decode(bytes).map_err(|(text, error)| PolicyError::new(name, &text, error))?;
    read(&text).map_err(|error| PolicyError::new(name, &text, error))
}

fn read(text: &str) -> Result<Config, SpannedError> {
    // The version goes first: a newer file is likely to have keys that are
    // unknown here, and those are not what its owner needs to hear about.
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<toml::Spanned<i64>>,
    }
    let version = match toml::from_str::<Versioned>(text)?.version {
        Some(version) => check_version(&version)?,
        None => 1,
    };
    check::build(toml::from_str(text)?, version)
}

fn check_version(version: &toml::Spanned<i64>) -> Result<u32, SpannedError> {
    let number = *version.get_ref();
    let fix = match u32::try_from(number) {
        Ok(known @ 1..=VERSION) => return Ok(known),
        _ if number > 0 => "Upgrade Tabwarden to use this file.".into(),
        _ => format!("Write version = {VERSION}."),
    };
    let message = format!(
        "this policy has version {number}, and this release reads versions 1 to {VERSION}. {fix}"
    );
    Err(SpannedError::at(version.span(), message))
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
