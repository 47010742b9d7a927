//! `plugin list`.

use indicatif::DecimalBytes;
use tabwarden_authoring::{Name, Source, Store};
use tabwarden_system::PluginStores;
use tabwarden_text::{MAX_DATA_MIB, read_file};

use super::inspect::Plugin;
use super::review::{self, join};
use crate::{folders::Folders, status::Status};

pub fn run() -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let store = Store::new(folders.plugins());
    let names = store.names()?;
    if names.is_empty() {
        outln!("No plugin is installed. `tabwarden plugin add FILE` installs one.");
    }
    for name in &names {
        // One broken plugin must not hide the others.
        if let Err(error) = show(&store, name) {
            outln!("{name}\n  {error:#}");
        }
        show_data(&PluginStores::new(folders.stores()), name);
    }
    Ok(Status::Done)
}

fn show(store: &Store, name: &Name) -> anyhow::Result<()> {
    let installed = store.get(name)?;
    let Plugin {
        inspection, bytes, ..
    } = Plugin::installed(&installed)?;
    let record = installed.record;
    outln!("{name}  {}", record.digest);
    let hooks = (inspection.hooks.iter()).map(|hook| format!("{} ({})", hook.name, hook.event));
    for (label, text) in [
        ("Tools", join(inspection.tools.iter().map(|it| &it.name))),
        ("Hooks", join(hooks)),
        (
            "Version",
            join(inspection.manifest.iter().map(|it| &it.version)),
        ),
        ("Asks for", join(review::asked(&inspection))),
    ] {
        if !text.is_empty() {
            outln!("  {label}: {text}");
        }
    }
    let has_changed = match Source::parse(record.source.as_ref()) {
        Ok(Source::File(path)) if path.is_file() => {
            read_file(path, MAX_DATA_MIB).is_ok_and(|it| it != bytes)
        }
        _ => false,
    };
    let mut notes = String::new();
    if record.pinned {
        notes += " (pinned with --sha256)";
    }
    if has_changed {
        notes +=
            &format!(" (that file has changed since; `tabwarden plugin update {name}` takes it)");
    }
    outln!("  From: {}{notes}", record.source);
    Ok(())
}

fn show_data(stores: &PluginStores, name: &Name) {
    let usage = match stores.usage(name.as_str()) {
        Ok(usage) if usage.stores == 0 => return,
        Ok(usage) => usage,
        Err(error) => return outln!("  Store: cannot be read ({error})"),
    };
    let mut text = DecimalBytes(usage.bytes).to_string();
    if usage.stores > 1 {
        text += &format!(" in {} stores", usage.stores);
    }
    if usage.unreadable > 0 {
        text += &format!(", {} unreadable", usage.unreadable);
    }
    if !usage.private.is_empty() {
        text += &format!(", with data of private sites: {}", join(&usage.private));
    }
    outln!("  Store: {text}");
}
