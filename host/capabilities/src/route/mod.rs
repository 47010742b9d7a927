//! `route`: mocking, delaying and failing requests.

use crate::bindings::wit::route as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
