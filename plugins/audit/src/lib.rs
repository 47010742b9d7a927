//! Tabwarden's tool for performance, layout and accessibility.
