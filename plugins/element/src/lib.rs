//! Tabwarden's tool that inspects an element.
