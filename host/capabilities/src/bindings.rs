//! The Rust side of the WIT world.

use wasmtime::component::{HasSelf, Linker};

pub use self::tabwarden::plugin as wit;
use crate::imports::Imports;

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
