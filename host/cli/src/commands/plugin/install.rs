//! `plugin add`, `list` and `remove`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use tabwarden_authoring::{Name, Record, Store};

use super::build::compiling;
use super::inspect::{Plugin, join};
use crate::setup::{Setup, load_policy};
use crate::{folders::Folders, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A component, or a built project
    #[arg(value_name = "FILE|DIR")]
    source: PathBuf,

    /// The plugin's name in the policy [default: the file's, without .wasm]
    #[arg(long)]
    name: Option<Name>,

    /// Do not ask
    #[arg(long, short)]
    yes: bool,
}

pub fn add(args: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let policy = load_policy(options.policy_file(&folders).as_deref())?;
    let store = Store::new(folders.plugins());
    // The file is read once, so what is shown is what is pinned.
    let mut plugin = Plugin::open(&args.source)?;
    let name = match &args.name {
        Some(name) => name.clone(),
        None => plugin.name.parse()?,
    };
    plugin.name = name.to_string();
    plugin.show(&policy);
    check_conflicts(&plugin, options)?;
    if tabwarden_runtime::bundled()?
        .iter()
        .any(|bundled| bundled.name == plugin.name)
    {
        println!(
            "\nA bundled plugin is also named {name}, so [plugins.{name}] in the policy applies to both. --name gives this one its own."
        );
    }
    if store.names()?.contains(&name) {
        show_change(&store, &name, &plugin);
    }
    if !args.yes && !confirm(&name)? {
        println!("Nothing was installed.");
        return Ok(Status::Failed);
    }

    let Plugin {
        bytes,
        inspection,
        path,
        ..
    } = &plugin;
    compiling(bytes, || {
        tabwarden_runtime::precompile(bytes, &folders.compiled())
    })?;
    let record = Record {
        digest: inspection.digest.clone(),
        source: std::path::absolute(path)?.to_string_lossy().into(),
        hooks: (inspection.hooks.iter().map(|hook| hook.event.to_string())).collect(),
        accepted: Some(inspection.scope.asked.clone()),
        ..Record::default()
    };
    store.add(&name, bytes, &record)?;
    println!(
        "\nInstalled {name}, pinned to {}. Servers load it when they next start.",
        inspection.digest
    );
    Ok(Status::Done)
}

/// A plugin whose name or tool clashes with another's would stop every later start.
fn check_conflicts(plugin: &Plugin, options: &Options) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(format!("{}.wasm", plugin.name));
    std::fs::write(&file, &plugin.bytes)?;
    let mut options = options.clone();
    options.plugin = vec![file];
    options.tools.clear();
    crate::block_on(async {
        let host = Setup::load(&options)?
            .host(|_| {})
            .context("Nothing was installed")?;
        host.shutdown().await;
        Ok(())
    })
}

fn show_change(store: &Store, name: &Name, new: &Plugin) {
    println!("\nThis replaces the installed {name}.");
    // An old copy that cannot be read is the usual reason to add a plugin again.
    let Some(old) = store
        .get(name)
        .ok()
        .and_then(|old| Plugin::installed(&old).ok())
    else {
        return;
    };
    let more: Vec<_> = new
        .asked()
        .iter()
        .filter(|each| !old.asked().contains(*each))
        .collect();
    if !more.is_empty() {
        println!("It asks for more than that one did: {}.", join(more));
    }
}

fn confirm(name: &Name) -> anyhow::Result<bool> {
    eprint!("\nInstall {name}? [y/N] ");
    io::stderr().flush()?;
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        eprintln!();
        bail!(
            "There was no answer, so nothing was installed. Pass --yes to install without asking."
        );
    }
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

pub fn list() -> anyhow::Result<Status> {
    let store = Store::new(Folders::find()?.plugins());
    let names = store.names()?;
    if names.is_empty() {
        println!("No plugin is installed. `tabwarden plugin add FILE` installs one.");
    }
    for name in &names {
        // One broken plugin must not hide the others.
        if let Err(error) = list_one(&store, name) {
            println!("{name}\n  {error:#}");
        }
    }
    Ok(Status::Done)
}

fn list_one(store: &Store, name: &Name) -> anyhow::Result<()> {
    let installed = store.get(name)?;
    let plugin = Plugin::installed(&installed)?;
    println!("{name}  {}", installed.record.digest);
    println!(
        "  Tools: {}",
        join(plugin.inspection.tools.iter().map(|tool| &tool.name))
    );
    if !plugin.asked().is_empty() {
        println!("  Asks for: {}", join(plugin.asked().iter()));
    }
    let changed = std::fs::read(&installed.record.source).is_ok_and(|bytes| bytes != plugin.bytes);
    let note = if changed {
        " (that file has changed since; add it again to use it)"
    } else {
        ""
    };
    println!("  From: {}{note}", installed.record.source);
    Ok(())
}

pub fn remove(name: &Name, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    Store::new(folders.plugins()).remove(name)?;
    println!("Removed {name}.");
    // A broken policy is no reason to keep a plugin, and other commands report it.
    let policy = load_policy(options.policy_file(&folders).as_deref());
    if policy.is_ok_and(|policy| policy.named_plugins().any(|named| named == name.as_str())) {
        println!(
            "The policy still has [plugins.{name}], which the next plugin of that name would get."
        );
    }
    Ok(Status::Done)
}
