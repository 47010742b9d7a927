//! What a person is shown before accepting a plugin.

mod change;
mod json;
mod lists;
mod policy_file;
mod rights;
mod schema;
mod text;
mod visible;

use tabwarden_runtime::Inspection;

pub use self::change::Change;
pub use self::json::json;
pub use self::policy_file::PolicyFile;
pub use self::rights::{asked, usable};
pub use self::text::show;

/// A plugin under a policy.
pub struct Subject<'a> {
    pub name: &'a str,
    pub inspection: &'a Inspection,
    pub file: &'a PolicyFile,
}

pub fn join(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}
