//! What a session emulates.
