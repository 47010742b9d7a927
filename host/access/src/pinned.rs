//! The way to a plugin's own script.
