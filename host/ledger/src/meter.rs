//! Charges and usage counts.

use serde::Serialize;

use crate::{Key, KeyId};

/// The receipt for one call. It cannot be copied and a refund uses it up, so no call is refunded twice.
#[derive(Debug)]
pub struct Charge {
    pub(crate) key: KeyId,
    pub(crate) day: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Usage {
    #[serde(flatten)]
    pub key: Key,
    /// The calls that were accepted, refunded ones included.
    pub calls: i64,
    pub refunds: i64,
}
