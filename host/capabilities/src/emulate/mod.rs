//! `emulate`: device, locale, time zone, place, permissions, network and CPU speed.

use crate::bindings::wit::emulate as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
