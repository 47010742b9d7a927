//! Chromium over CDP for Tabwarden: sessions, frames, input and capture.
