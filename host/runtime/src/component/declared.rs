//! What tools and hooks declare alike: a name, a description and capabilities.

use tabwarden_policy::Capability;

const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 4_000;

pub(super) fn check_words(name: &str, description: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if !(1..=MAX_NAME_CHARS).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(format!(
            "a name is 1 to {MAX_NAME_CHARS} lower-case letters, digits and underscores"
        ));
    }
    if description.chars().count() > MAX_DESCRIPTION_CHARS {
        return Err(format!(
            "its description is over {MAX_DESCRIPTION_CHARS} characters"
        ));
    }
    Ok(())
}

pub(super) fn capabilities(names: &[String]) -> Result<Vec<Capability>, String> {
    let parse = |name: &String| {
        name.parse().map_err(|_| {
            let known: Vec<_> = Capability::ALL
                .iter()
                .map(|capability| capability.name())
                .collect();
            format!(
                "{name:?} is not a capability; they are {}",
                known.join(", ")
            )
        })
    };
    names.iter().map(parse).collect()
}
