//! Recordings of a session.
