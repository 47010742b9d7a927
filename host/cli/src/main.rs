//! The `tabwarden` binary.

fn main() {}
