//! The capabilities that tools and hooks declare.

// `Capability` and `import_declared`, which build.rs generates from the WIT.
include!(concat!(env!("OUT_DIR"), "/capability.rs"));

/// A tool or a hook, by its lists of capabilities.
pub(crate) trait Declares {
    const LISTS: [&'static [Capability]; 2];
}

const fn declares<T: Declares>(capability: Capability) -> bool {
    const fn holds(list: &[Capability], wanted: Capability) -> bool {
        matches!(list, [first, rest @ ..] if *first as u8 == wanted as u8 || holds(rest, wanted))
    }
    holds(T::LISTS[0], capability) || holds(T::LISTS[1], capability)
}

pub(crate) fn names(list: &[Capability]) -> Vec<String> {
    list.iter().map(|it| it.name().to_owned()).collect()
}
