//! The way to recordings.
