//! `plugin remove`.

use anyhow::Context;
use indicatif::DecimalBytes;
use tabwarden_authoring::{Error, Name, Store};
use tabwarden_system::PluginStores;

use crate::{folders::Folders, options::Options, setup::load_policy, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An installed plugin, or one that only left a store
    name: Name,

    /// Keep what it has stored, for the next plugin of that name
    #[arg(long)]
    keep_store: bool,
}

pub fn run(Args { name, keep_store }: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let stores = PluginStores::new(folders.stores());
    let has_data = !stores.usage(name.as_str()).is_ok_and(|it| it.stores == 0);
    match Store::new(folders.plugins()).remove(name) {
        Ok(()) => outln!("Removed {name}."),
        // A plugin that ran with --plugin has a store too.
        Err(Error::NotInstalled(_)) if has_data && !keep_store => {
            outln!("{name} is not installed.");
        }
        Err(error) => return Err(error.into()),
    }
    if !keep_store {
        let deleted = stores.remove(name.as_str()).with_context(|| {
            let folder = folders.stores();
            format!("Cannot delete its store in {}", folder.display())
        })?;
        let size = DecimalBytes(deleted.bytes);
        match deleted.stores {
            0 => {}
            1 => outln!("Deleted its store ({size})."),
            count => outln!("Deleted its {count} stores ({size})."),
        }
    } else if has_data {
        outln!(
            "Kept its store, which the next plugin of that name gets. `tabwarden plugin remove {name}` deletes it."
        );
    }
    // A broken policy is no reason to keep a plugin, and other commands report it.
    let policy = load_policy(options.policy_file(&folders).as_deref());
    if policy.is_ok_and(|policy| policy.named_plugins().any(|named| named == name.as_str())) {
        outln!(
            "The policy still has [plugins.{name}], which the next plugin of that name would get."
        );
    }
    Ok(Status::Done)
}
