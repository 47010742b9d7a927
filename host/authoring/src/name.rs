//! A plugin's name: its key in the policy, and the stem of its files.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// Safe as a file name, a bare TOML key, a package name and the start of an identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(String);

const MAX_LENGTH: usize = 48;

impl Name {
    /// The name of the plugin in a file: `Link Report.wasm` holds `link-report`. It never
    /// comes from inside the file, where it could claim the rights of another plugin.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        let stem = path
            .file_stem()
            .ok_or_else(|| Error::bad_file(path, "Name a .wasm file."))?;
        let stem = stem.to_string_lossy().to_lowercase();
        let prefix = if starts_with_letter(&stem) {
            ""
        } else {
            "plugin-"
        };
        let name = prefix.chars().chain(stem.chars()).take(MAX_LENGTH);
        Ok(Self(
            name.map(|c| if is_allowed(c) { c } else { '-' }).collect(),
        ))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if starts_with_letter(text) && text.len() <= MAX_LENGTH && text.chars().all(is_allowed) {
            Ok(Self(text.into()))
        } else {
            Err(Error::BadName(text.into()))
        }
    }
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
}

fn is_allowed(c: char) -> bool {
    matches!(c, 'a'..='z' | '0'..='9' | '-' | '_')
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_file_gives_a_valid_name(stem in "[a-cA-C0-9é. _-]{1,60}") {
            let name = Name::of_file(Path::new(&format!("{stem}.wasm"))).unwrap();
            prop_assert_eq!(name.as_str().parse::<Name>().unwrap(), name);
        }

        #[test]
        fn a_name_never_leads_out_of_a_folder(text in r"[a-c./\\:_ -]{0,6}") {
            if let Ok(name) = text.parse::<Name>() {
                let parts: Vec<_> = Path::new(name.as_str()).components().collect();
                prop_assert_eq!(parts, [Component::Normal(text.as_ref())]);
            }
        }
    }
}
