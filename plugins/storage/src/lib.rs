//! The tool that reads and changes the cookies and the storage of the current page's origin.

mod format;
mod read;
mod store;
#[cfg(test)]
mod tests;
mod write;

use tabwarden_sdk::storage::Kind;
use tabwarden_sdk::{Error, Result, args, tool};

use crate::store::{HostStore, Store};

const ALL_KINDS: [Kind; 4] = [Kind::Cookies, Kind::Local, Kind::Session, Kind::Indexeddb];

#[args]
#[derive(Clone, Copy, PartialEq)]
enum Action {
    List,
    Get,
    Set,
    Delete,
    Clear,
}

#[args]
#[derive(Clone, Copy)]
enum KindArgument {
    Cookies,
    Local,
    Session,
    Indexeddb,
}

impl From<KindArgument> for Kind {
    fn from(kind: KindArgument) -> Self {
        match kind {
            KindArgument::Cookies => Self::Cookies,
            KindArgument::Local => Self::Local,
            KindArgument::Session => Self::Session,
            KindArgument::Indexeddb => Self::Indexeddb,
        }
    }
}

#[args]
struct Arguments {
    action: Action,
    /// Default all; set and delete need one
    kind: Option<KindArgument>,
    /// For list, a part of it
    name: Option<String>,
    value: Option<String>,
}

/// Read or change the cookies and storage of the page's origin. Credentials are masked.
#[tool(needs = [Storage], may_use = [Credentials], positional = ["action", "kind", "name", "value"])]
fn browser_storage(args: Arguments) -> Result<String> {
    run(&HostStore, args)
}

fn run(store: &impl Store, args: Arguments) -> Result<String> {
    let Arguments {
        action,
        kind,
        name,
        value,
    } = args;
    let kind = kind.map(Kind::from);
    let kinds = kind.as_ref().map_or(&ALL_KINDS[..], std::slice::from_ref);
    let (name, value) = (name.as_deref(), value.as_deref());
    let invalid = |message: &str| Err(Error::invalid(format!("{message} Nothing was done.")));
    if action != Action::Set && value.is_some_and(|value| !value.is_empty()) {
        return invalid("Only set takes `value`.");
    }
    match (action, kind, name, value) {
        (Action::List, ..) => read::list(store, kinds, name.unwrap_or_default()),
        (Action::Get, _, Some(name), _) => read::get(store, kinds, name),
        (Action::Get, ..) => invalid("get needs `name`. The action list shows the names."),
        (Action::Set, Some(kind), Some(name), Some(value)) => write::set(store, kind, name, value),
        (Action::Set, ..) => {
            invalid("set needs `kind` (cookies, local or session), `name` and `value`.")
        }
        (Action::Delete, Some(kind), Some(name), _) => write::delete(store, kind, name),
        (Action::Delete, ..) => {
            invalid("delete needs `kind` (cookies, local, session or indexeddb) and `name`.")
        }
        (Action::Clear, _, None | Some(""), _) => write::clear(store, kinds),
        (Action::Clear, ..) => {
            invalid("clear removes every entry and takes no `name`. To remove one, use delete.")
        }
    }
}

tabwarden_sdk::export!(browser_storage);
