//! An installed plugin, as the runtime takes it.

use tabwarden_authoring::{Installed, Name, Store};
use tabwarden_runtime::PluginFile;
use tabwarden_text::{MAX_DATA_MIB, read_file};

pub fn plugin_file(Installed { name, path, record }: Installed) -> PluginFile {
    let event = |name: String| serde_json::from_value(name.into()).ok();
    PluginFile {
        name,
        path,
        digest: Some(record.digest),
        accepted: record.accepted,
        hooks: record.hooks.into_iter().filter_map(event).collect(),
    }
}

/// A guard whose record cannot be read must not just vanish. It is passed on with a digest that
/// no file has, so the runtime treats it as any guard that does not load.
pub fn without_record(store: &Store, name: &Name) -> Option<PluginFile> {
    store.copies(name).ok()?.into_iter().find_map(|path| {
        let inspection = tabwarden_runtime::inspect(&read_file(&path, MAX_DATA_MIB).ok()?).ok()?;
        let hooks: Vec<_> = inspection.hooks.iter().map(|hook| hook.event).collect();
        let is_guard = hooks.iter().any(|event| event.is_guard());
        is_guard.then(|| PluginFile {
            name: name.to_string(),
            path,
            digest: Some(String::new()),
            accepted: None,
            hooks,
        })
    })
}
