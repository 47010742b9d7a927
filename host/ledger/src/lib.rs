//! The keys and the usage ledger of a shared Tabwarden server.
