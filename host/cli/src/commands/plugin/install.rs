//! `plugin add`, and the steps that `plugin update` shares with it.

use std::ffi::OsString;
use std::io;

use anyhow::{Context, bail};
use tabwarden_authoring::{Name, Record, Source, Store};
use tabwarden_system::PluginStores;

use super::build::compiling;
use super::inspect::Plugin;
use super::review::{Change, PolicyFile};
use super::source::{self, Flags};
use crate::setup::Setup;
use crate::{folders::Folders, options::Options, status::Status};

const NOTHING_INSTALLED: &str = "Nothing was installed";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A component, a built project, an https:// URL, or oci://HOST/REPOSITORY:TAG
    #[arg(value_name = "FILE|DIR|URL|oci://REFERENCE")]
    source: OsString,

    /// The plugin's name in the policy [default: the file's without .wasm, or the repository's last part]
    #[arg(long)]
    name: Option<Name>,

    /// Do not ask
    #[arg(long, short)]
    yes: bool,

    #[command(flatten)]
    flags: Flags,
}

pub fn add(args: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let policy = PolicyFile::load(options, &folders)?;
    let store = Store::new(folders.plugins());
    let source = source::locate(&args.source)?;
    let name = args.name.clone().map_or_else(|| source.name(), Ok)?;
    let plugin = Plugin::fetch(&name, source, &args.flags.fetch()).context(NOTHING_INSTALLED)?;
    let record = record(&plugin, args.flags.sha256.is_some())?;
    plugin.show(&policy);
    check_conflicts(&plugin, options)?;
    if tabwarden_runtime::bundled()?
        .iter()
        .any(|bundled| bundled.name == plugin.name)
    {
        outln!(
            "\nA bundled plugin is also named {name}, so [plugins.{name}] in the policy applies to both. --name gives this one its own."
        );
    }
    let old = store.get(&name).ok();
    if store.names()?.contains(&name) {
        outln!("\nThis replaces the installed {name}.");
    }
    if let Some(old) = &old {
        // An old copy that cannot be read is the usual reason to add a plugin again.
        if let Ok(copy) = Plugin::installed(old) {
            Change::between(&copy.inspection, &old.record, &plugin.inspection).show();
        }
        if old.record.pinned && !record.pinned {
            outln!("That one was pinned with --sha256, and this one is not.");
        }
    }
    let old = old.as_ref().map(|old| &old.record);
    show_inheritance(&name, old, &record, &policy, &folders);
    if record.redacted {
        outln!(
            "\nThe URL's login or query may be a credential and is not recorded, so to update the plugin, add it again."
        );
    }
    if !args.yes && !confirm(&format!("Install {name}?"))? {
        return Ok(Status::Failed);
    }
    install(&name, &plugin, &record, &folders)?;
    outln!(
        "\nInstalled {name}, pinned to {}. Servers load it when they next start.",
        record.digest
    );
    Ok(Status::Done)
}

/// Accepts all that the plugin asks for.
pub fn record(plugin: &Plugin, pinned: bool) -> io::Result<Record> {
    let inspection = &plugin.inspection;
    let source = match &plugin.source {
        Source::File(path) => Source::File(std::path::absolute(path)?),
        other => other.clone(),
    };
    let mut hooks: Vec<_> = (inspection.hooks.iter().map(|it| it.event.to_string())).collect();
    hooks.sort();
    hooks.dedup();
    Ok(Record {
        digest: inspection.digest.clone(),
        source: source.to_string(),
        redacted: source.is_redacted(),
        pinned,
        hooks,
        accepted: Some(inspection.scope.asked.clone()),
    })
}

/// Compiling comes first, so that a component that does not link replaces nothing.
pub fn install(
    name: &Name,
    plugin: &Plugin,
    record: &Record,
    folders: &Folders,
) -> anyhow::Result<()> {
    let bytes = &plugin.bytes;
    compiling(bytes, || {
        tabwarden_runtime::precompile(bytes, &folders.compiled())
    })
    .context(NOTHING_INSTALLED)?;
    Ok(Store::new(folders.plugins()).add(name, bytes, record)?)
}

/// A plugin whose name or tool clashes with another's would stop every later start.
pub fn check_conflicts(plugin: &Plugin, options: &Options) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(format!("{}.wasm", plugin.name));
    std::fs::write(&file, &plugin.bytes)?;
    let mut options = options.clone();
    options.plugin = vec![file];
    options.tools.clear();
    crate::block_on(async {
        let host = Setup::load(&options)?
            .host(|_| {})
            .context(NOTHING_INSTALLED)?;
        host.shutdown().await;
        Ok(())
    })
}

/// The store and the policy's table belong to the name, whoever wrote the plugin.
fn show_inheritance(
    name: &Name,
    old: Option<&Record>,
    new: &Record,
    policy: &PolicyFile,
    folders: &Folders,
) {
    let place = |record: &Record| Source::parse(record.source.as_ref()).ok();
    let places = old.and_then(place).zip(place(new));
    if places.is_some_and(|(old, new)| old.is_same_place(&new)) {
        return;
    }
    let usage = PluginStores::new(folders.stores()).usage(name.as_str());
    let has_data = !usage.is_ok_and(|usage| usage.stores == 0);
    let apart = "--name gives it its own.";
    match old {
        Some(old) => outln!(
            "That one came from another source, {}. This one inherits its store{} and {} [plugins.{name}] in the policy. {apart}",
            old.source,
            if has_data { ", which holds data," } else { "" },
            if policy.has_table(&["plugins", name.as_str()]) {
                "the table"
            } else {
                "any table"
            },
        ),
        None if has_data => {
            outln!("\nIt inherits the store that an earlier plugin named {name} left. {apart}");
        }
        None => {}
    }
}

/// Asks on stdin. Anything but a yes installs nothing.
pub fn confirm(question: &str) -> anyhow::Result<bool> {
    crate::print::prompt(&format!("\n{question} [y/N] "));
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        errln!();
        bail!(
            "There was no answer, so nothing was installed. Pass --yes to install without asking."
        );
    }
    let is_yes = ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
    if !is_yes {
        outln!("{NOTHING_INSTALLED}.");
    }
    Ok(is_yes)
}
