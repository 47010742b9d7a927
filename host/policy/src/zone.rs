//! The words of a policy: capabilities, the zones that hold them, and modes.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::file::from_text;
use crate::suggest::UnknownName;

/// Declares an enum whose cases are written as fixed words, in any letter case.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident, $what:literal, { $($(#[$case_doc:meta])* $case:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$case_doc])* $case,)+ }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$case,)+];

            /// The word that a policy file uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$case => $word,)+ }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<Self, UnknownName> {
                let word = text.trim().to_lowercase().replace('_', "-");
                let found = Self::ALL.iter().find(|case| case.name() == word);
                found.copied().ok_or_else(|| UnknownName::new($what, text, &[$($word,)+]))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                from_text(deserializer)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($word,)+] })
            }
        }
    };
}

words! {
    /// A group of capabilities that share a mode, from the mildest up.
    Zone, "zone", {
        Green = "green",
        Yellow = "yellow",
        Red = "red",
        /// Never granted.
        Black = "black",
    }
}

words! {
    /// What a zone asks of a call, from the loosest up.
    Mode, "mode", {
        Allow = "allow",
        /// The call must say `force: true`.
        Force = "force",
        /// Force, and a person approves.
        Confirm = "confirm",
        Deny = "deny",
    }
}

words! {
    /// One right that a tool can hold.
    Capability, "capability", {
        PageRead = "page-read",
        Console = "console",
        Capture = "capture",
        Navigate = "navigate",
        Input = "input",
        NetworkRead = "network-read",
        Session = "session",
        Files = "files",
        Command = "command",
        PageEval = "page-eval",
        /// `input` on something that the gate calls red.
        RiskyInput = "risky-input",
    }
}

impl Capability {
    /// Where it is until a policy moves it.
    pub const fn default_zone(self) -> Zone {
        match self {
            Self::PageRead | Self::Console | Self::Capture => Zone::Green,
            Self::PageEval | Self::RiskyInput => Zone::Red,
            _ => Zone::Yellow,
        }
    }

    /// Whether it only looks, and changes nothing in the page or beyond.
    pub const fn only_reads(self) -> bool {
        matches!(
            self,
            Self::PageRead | Self::Console | Self::Capture | Self::NetworkRead
        )
    }

    /// What it allows, as the subject of a sentence.
    pub const fn activity(self) -> &'static str {
        match self {
            Self::PageRead => "Reading the page",
            Self::Console => "Reading the console",
            Self::Capture => "Capturing the page",
            Self::Navigate => "Navigating",
            Self::Input => "Mouse and keyboard input",
            Self::NetworkRead => "Reading requests",
            Self::Session => "Using sessions and saved logins",
            Self::Files => "Using files",
            Self::Command => "Running a command",
            Self::PageEval => "Running script in the page",
            Self::RiskyInput => "Input on a red element",
        }
    }
}

/// A set of capabilities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Capabilities(u16);

impl Capabilities {
    pub const NONE: Self = Self(0);

    pub fn all() -> Self {
        Capability::ALL.iter().copied().collect()
    }

    pub const fn contains(self, capability: Capability) -> bool {
        self.0 & (1 << capability as u16) != 0
    }

    #[must_use]
    pub const fn with(self, capability: Capability) -> Self {
        Self(self.0 | 1 << capability as u16)
    }

    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Capability> {
        Capability::ALL
            .iter()
            .copied()
            .filter(move |each| self.contains(*each))
    }
}

impl FromIterator<Capability> for Capabilities {
    fn from_iter<I: IntoIterator<Item = Capability>>(items: I) -> Self {
        items.into_iter().fold(Self::NONE, Self::with)
    }
}
