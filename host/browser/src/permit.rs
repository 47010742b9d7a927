//! Proof that the policy was asked.

use std::marker::PhantomData;

use tabwarden_policy::{Capability, Grant, Kind};

/// Stands for a decision in favour of capability `C`.
#[derive(Debug)]
pub struct Permit<C>(Grant, Capability, PhantomData<fn() -> C>);

impl<C: Kind> Permit<C> {
    pub fn new(grant: &Grant) -> Self {
        Self(grant.clone(), C::CAPABILITY, PhantomData)
    }
}

impl<C> Permit<C> {
    /// False where `[[sites]]` withholds the capability at a frame's origin.
    pub fn reaches(&self, frame_url: &str) -> bool {
        self.0.reaches(self.1, frame_url).is_ok()
    }
}
