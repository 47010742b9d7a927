//! `page-source`: the live DOM as HTML.

use crate::bindings::wit::page_source as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
