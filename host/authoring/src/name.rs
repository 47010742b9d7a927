//! A plugin's name: its key in the policy, and the stem of its files.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Safe as a file name, a bare TOML key, a package name and the start of an identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        if text.starts_with(|c: char| c.is_ascii_lowercase())
            && text.len() <= 48
            && text.chars().all(allowed)
        {
            Ok(Self(text.into()))
        } else {
            Err(Error::BadName(text.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_name_never_leads_out_of_a_folder(text in r"[a-c./\\:_ -]{0,6}") {
            if let Ok(name) = text.parse::<Name>() {
                let parts: Vec<_> = Path::new(name.as_str()).components().collect();
                prop_assert_eq!(parts, [Component::Normal(text.as_ref())]);
            }
        }
    }
}
