//! `plugin update`: fetching a plugin again from where it was added.

use anyhow::{Context, bail};
use tabwarden_authoring::{Fetch, Name, Source, Store};

use super::inspect::Plugin;
use super::install::{check_conflicts, confirm, install, record};
use super::review::{Change, PolicyFile};
use super::source::{self, Flags};
use crate::{folders::Folders, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An installed plugin
    name: Name,

    /// Do not ask, even if the new version asks for more or is an older one
    #[arg(long, short)]
    yes: bool,

    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, yes, flags }: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let policy = PolicyFile::load(options, &folders)?;
    let installed = Store::new(folders.plugins()).get(name)?;
    let (old, copy) = (&installed.record, Plugin::installed(&installed).ok());
    let unchanged = || format!("{name} was not updated");
    if old.redacted {
        bail!(
            "{name} came from {} with a login or a query that was not recorded, since it may be a credential. \
             Give the whole URL again: `tabwarden plugin add URL --name {name}`.",
            old.source
        );
    }
    let source = Source::parse(old.source.as_ref()).with_context(unchanged)?;
    if source.is_immutable() && copy.is_some() && flags.sha256.is_none() {
        outln!(
            "{name} is pinned by digest to {source}, so there is nothing to update. \
             For another version, run `tabwarden plugin add oci://REFERENCE --name {name}`."
        );
        return Ok(Status::Done);
    }

    let how = Fetch {
        is_checked_later: old.pinned,
        ..flags.fetch()
    };
    let bytes = source::fetch(&source, &how).with_context(unchanged)?;
    let plugin = Plugin::of(name, source, bytes).with_context(unchanged)?;
    let new = record(&plugin, old.pinned || flags.sha256.is_some())?;
    let is_same = new.digest == old.digest;
    if !is_same && old.pinned && flags.sha256.is_none() {
        bail!(
            "{name} was not updated: it was pinned with --sha256, and {} now has another file ({}). \
             Get the new digest from its author, and run `tabwarden plugin update {name} --sha256 HEX`. \
             To drop the pin, add the plugin again without --sha256.",
            old.source,
            new.digest
        );
    }
    if is_same {
        // Nobody is asked, so nothing more is accepted.
        let kept = tabwarden_authoring::Record {
            pinned: new.pinned,
            ..old.clone()
        };
        if copy.is_none() || kept != *old {
            install(name, &plugin, &kept, &folders)?;
        }
        match copy {
            None => outln!("Restored the damaged copy of {name} from {}.", old.source),
            Some(_) => outln!("{name} is up to date: nothing changed at {}.", old.source),
        }
        if kept != *old {
            outln!("It is now pinned, so its next update takes --sha256 too.");
        }
        return Ok(Status::Done);
    }

    let change = copy.map(|copy| Change::between(&copy.inspection, old, &plugin.inspection));
    let must_ask = change.as_ref().is_none_or(Change::needs_consent);
    if must_ask {
        plugin.show(&policy);
        outln!();
    }
    check_conflicts(&plugin, options)?;
    match &change {
        Some(change) => {
            outln!("This replaces the installed {name}.");
            change.show();
        }
        None => outln!("The installed copy of {name} cannot be read to compare it with this."),
    }
    if must_ask && !yes && !confirm(&format!("Update {name}?"))? {
        return Ok(Status::Failed);
    }
    install(name, &plugin, &new, &folders)?;
    outln!(
        "\nUpdated {name}, pinned to {}. Servers load it when they next start.",
        new.digest
    );
    Ok(Status::Done)
}
