//! The world in which plugins' own scripts run.
