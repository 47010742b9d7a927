//! Proof that the policy was asked.

use std::marker::PhantomData;

use tabwarden_policy::{Grant, Kind};

/// Stands for a decision in favour of capability `C`.
#[derive(Debug)]
pub struct Permit<C>(Grant, PhantomData<fn() -> C>);

impl<C: Kind> Permit<C> {
    pub fn new(grant: &Grant) -> Self {
        Self(grant.clone(), PhantomData)
    }

    /// False where `[[sites]]` withholds the capability at a frame's origin.
    pub fn reaches(&self, frame_url: &str) -> bool {
        self.0.reaches(C::CAPABILITY, frame_url).is_ok()
    }
}
