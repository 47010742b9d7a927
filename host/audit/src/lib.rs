//! The audit log of Tabwarden: writing it, reading it and exporting it.
