//! The ready policies that `policy init` writes.

/// Each name with its commented text. The first spells out the defaults.
pub const PRESETS: [(&str, &str); 4] = [
    ("default", include_str!("../presets/default.toml")),
    ("read-only", include_str!("../presets/read-only.toml")),
    ("local-dev", include_str!("../presets/local-dev.toml")),
    ("production", include_str!("../presets/production.toml")),
];
