//! Proof that the policy was asked.

use std::fmt;
use std::marker::PhantomData;

use crate::{Capability, Grant};

/// A type that stands for one capability.
pub trait Kind: Send + Sync + 'static {
    const CAPABILITY: Capability;
}

/// One marker type for each capability that has an interface.
pub mod cap {
    macro_rules! markers {
        ($($name:ident),+) => {$(
            #[derive(Debug, Clone, Copy)]
            pub struct $name;

            impl super::Kind for $name {
                const CAPABILITY: crate::Capability = crate::Capability::$name;
            }
        )+};
    }

    markers!(
        PageRead,
        Console,
        Capture,
        Navigate,
        Input,
        NetworkRead,
        Session,
        Files,
        Command,
        PageEval
    );
}

/// Leave to use capability `C`. Each browser operation takes one and only a
/// [`Grant`] makes one, so a forgotten check does not compile.
pub struct Permit<C> {
    grant: Grant,
    capability: Capability,
    kind: PhantomData<fn() -> C>,
}

impl<C: Kind> Permit<C> {
    pub(crate) fn new(grant: &Grant) -> Self {
        Self {
            grant: grant.clone(),
            capability: C::CAPABILITY,
            kind: PhantomData,
        }
    }
}

impl<C> Permit<C> {
    /// False where `[[sites]]` withholds the capability at a frame's origin
    /// from this call. A permit is issued for one page, whose frames may be
    /// at other sites.
    pub fn reaches(&self, frame_url: &str) -> bool {
        self.grant.reaches(self.capability, frame_url)
    }
}

impl<C> fmt::Debug for Permit<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Permit({})", self.capability)
    }
}
