//! The way to emulation.
