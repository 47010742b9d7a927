//! `inspect`: boxes, styles, attributes and timings of the page.

use crate::bindings::wit::inspect as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
