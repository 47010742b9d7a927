//! The Rust side of the WIT world.

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));

pub(crate) use self::exports::tabwarden::plugin::tools::Tool as Described;
pub(crate) use self::tabwarden::plugin as wit;
