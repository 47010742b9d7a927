//! Zones, rules and the element gate of Tabwarden, with no I/O.
