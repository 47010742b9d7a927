//! Zones and their modes.

use crate::words::words;

words! {
    /// A group of capabilities that share a mode, from the mildest up.
    #[derive(Clone, Copy, PartialEq, Eq)]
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
    #[derive(Clone, Copy, PartialEq, Eq)]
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
    /// What happens to a write that no rule is about, from the loosest up.
    #[derive(Clone, Copy, PartialEq, Eq)]
    WriteMode, "mode for writes", {
        Allow = "allow",
        /// It waits for a person.
        Ask = "ask",
        Deny = "deny",
    }
}

/// The mode of a zone at some origin, and where the policy sets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ModeSetting {
    pub zone: Zone,
    pub mode: Mode,
    /// The index of the `[[sites]]` entry, if one sets it.
    pub site: Option<usize>,
}
