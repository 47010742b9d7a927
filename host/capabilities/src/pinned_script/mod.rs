//! `pinned-script`: a script that the plugin carries, once its digest is accepted.

use crate::bindings::wit::pinned_script as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
