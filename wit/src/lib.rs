//! The WIT contract between the Tabwarden host and its plugins.
//!
//! The constants are parsed from the WIT files at build time. The SDKs and the plugin builder take
//! their lists of interfaces and capabilities from here.

mod dir;

pub use dir::DIR;

include!(concat!(env!("OUT_DIR"), "/package.rs"));

/// An interface that the host implements.
#[derive(Debug)]
pub struct Interface {
    pub name: &'static str,
    /// The name, escaped if it is a WIT keyword.
    identifier: &'static str,
    pub functions: &'static [Function],
}

/// A function of an interface.
#[derive(Debug)]
pub struct Function {
    /// The resource that it belongs to, if any.
    pub resource: Option<&'static str>,
    /// `constructor` for a resource's constructor.
    pub name: &'static str,
}

/// A right that a tool declares and the policy grants.
#[derive(Debug)]
pub struct Capability {
    pub name: &'static str,
    /// The interface that a plugin imports to use it. Most have the capability's name.
    pub interface: &'static str,
    pub description: &'static str,
}

/// The source of a world that only exports `hooks`, for bindings in which that is optional.
pub fn hooks_world() -> String {
    format!(
        "package tabwarden:optional; world hooked {{ export tabwarden:plugin/hooks@{VERSION}; }}"
    )
}

/// The source of `world.wit`, with these imports.
pub fn world<'a>(imports: impl IntoIterator<Item = &'a Interface>, has_hooks: bool) -> String {
    let mut source = String::from(
        "// Generated from the other WIT files. Do not edit.

/// Everything that a plugin may import. A component keeps only the imports
/// that it uses, and those are its request for rights.
world plugin {
",
    );
    for interface in imports {
        source += &format!("    import {};\n", interface.identifier);
    }
    let hooks = if has_hooks { "    export hooks;\n" } else { "" };
    format!("{source}\n    export tools;\n{hooks}}}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_import_but_host_is_a_capability() {
        for Interface { name, .. } in IMPORTS {
            let is_capability = CAPABILITIES.iter().any(|each| each.name == *name);
            assert_eq!(is_capability, *name != "host", "{name}");
        }
    }

    #[test]
    fn a_tag_declares_a_capability_with_no_interface() {
        let risky = CAPABILITIES.iter().find(|each| each.name == "risky-input");
        assert_eq!(risky.unwrap().interface, "input");
    }
}
