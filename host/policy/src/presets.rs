//! The ready policies that `policy init` writes.

use crate::capabilities::{Capability, in_zone_by_default};
use crate::zone::Zone;

/// A commented policy file.
#[derive(Debug, Clone, Copy)]
pub struct Preset {
    pub name: &'static str,
    /// Its lists of capabilities are placeholders, which the table fills in.
    template: &'static str,
}

/// The first spells out the defaults.
pub const PRESETS: [Preset; 5] = [
    Preset {
        name: "default",
        template: include_str!("../presets/default.toml"),
    },
    Preset {
        name: "read-only",
        template: include_str!("../presets/read-only.toml"),
    },
    Preset {
        name: "browse",
        template: include_str!("../presets/browse.toml"),
    },
    Preset {
        name: "local-dev",
        template: include_str!("../presets/local-dev.toml"),
    },
    Preset {
        name: "production",
        template: include_str!("../presets/production.toml"),
    },
];

impl Preset {
    /// The text of the file.
    pub fn text(&self) -> String {
        let writers = Capability::ALL
            .iter()
            .filter(|each| is_off_when_read_only(**each));
        let writers: Vec<_> = writers.map(|each| format!("\"{each}\"")).collect();
        let mut text = self
            .template
            .replace("\"<not read-only>\"", &writers.join(", "));
        for zone in Zone::ALL {
            let names: Vec<_> = in_zone_by_default(*zone).map(Capability::name).collect();
            text = text.replace(&format!("<{zone} capabilities>"), &names.join(", "));
        }
        text
    }
}

/// Whatever may change something, apart from what is green and what it takes to reach a page.
fn is_off_when_read_only(capability: Capability) -> bool {
    !capability.only_reads()
        && capability.default_zone() != Zone::Green
        && !matches!(capability, Capability::Navigate | Capability::Session)
}
