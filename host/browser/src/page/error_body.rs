//! Adds the start of a failed request's body to the line about it.
