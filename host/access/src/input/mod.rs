//! The element gate: the only way to send input.

mod authorized;
mod gate;
mod target;

pub use self::authorized::Input;
pub use self::gate::Gate;
pub use self::target::InputTarget;
