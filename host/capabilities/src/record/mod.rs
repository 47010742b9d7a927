//! `record`: video, HAR, traces and PDF.

use crate::bindings::wit::record as wit;
use crate::imports::Imports;

impl wit::Host for Imports {}
