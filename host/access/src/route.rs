//! The way to routes.
