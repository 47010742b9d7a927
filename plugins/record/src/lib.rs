//! Tabwarden's tools for recordings and PDF.
