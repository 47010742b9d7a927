//! Values that a policy file writes as strings.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

/// Declares an enum whose cases are written as fixed words, in any letter case.
macro_rules! words {
    ($(#[$attribute:meta])* $name:ident, $what:literal, { $($(#[$case_doc:meta])* $case:ident = $word:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Debug, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$case_doc])* $case,)+ }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$case,)+];

            /// The word that a policy file uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$case => $word,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::suggest::UnknownName;

            fn from_str(text: &str) -> Result<Self, $crate::suggest::UnknownName> {
                let word = text.trim().to_lowercase().replace('_', "-");
                let found = Self::ALL.iter().find(|case| case.name() == word);
                found.copied().ok_or_else(|| $crate::suggest::UnknownName::new($what, text, &[$($word,)+]))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::words::from_text(deserializer)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($word,)+] })
            }
        }
    };
}

/// Lets a policy file write each of these types as a string, which their `FromStr` reads.
macro_rules! deserialize_from_text {
    ($($name:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::words::from_text(deserializer)
            }
        }
    )+};
}

pub(crate) use {deserialize_from_text, words};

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

/// Whether a text is ASCII letters, digits and characters of `also`, and is not empty.
pub(crate) fn is_word(text: &str, also: &str) -> bool {
    !text.is_empty() && (text.chars()).all(|c| c.is_ascii_alphanumeric() || also.contains(c))
}
