//! `plugin inspect`: what a file asks for, read without running any of it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use tabwarden_authoring::{Fetch, Installed, Name, Source, Store};
use tabwarden_runtime::{ComponentError, Inspection};
use tabwarden_text::{MAX_DATA_MIB, read_file};

use super::review::{self, PolicyFile, Subject};
use super::source::{self, Flags};
use crate::{folders::Folders, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A component, a built project, a URL, an oci:// reference, or the name of an installed plugin
    #[arg(value_name = "FILE|DIR|URL|NAME")]
    target: OsString,

    /// Print JSON, with each tool's whole schema
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: Flags,
}

/// A component, under the name that the policy knows it by.
pub struct Plugin {
    pub name: String,
    /// Where these bytes were read from.
    pub source: Source,
    pub bytes: Vec<u8>,
    pub inspection: Inspection,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let policy = PolicyFile::load(options, &folders)?;
    let store = Store::new(folders.plugins());
    let name = args.target.to_string_lossy().parse().ok();
    let names = store.names()?;
    let is_installed = |name: &Name| names.contains(name) && !Path::new(&args.target).exists();
    let plugin = match name.filter(is_installed) {
        Some(name) => {
            let plugin = Plugin::installed(&store.get(&name)?)?;
            if let Some(wanted) = &args.flags.sha256 {
                wanted.require(tabwarden_authoring::Digest::of(&plugin.bytes))?;
            }
            plugin
        }
        None => {
            let source = source::locate(&args.target)?;
            let name = source.name().or_else(|_| "plugin".parse())?;
            Plugin::fetch(&name, source, &args.flags.fetch())?
        }
    };
    if args.json {
        outln!("{}", review::json(&plugin.subject(&policy)));
    } else {
        plugin.show(&policy);
    }
    Ok(Status::Done)
}

impl Plugin {
    /// Reads a component, or the one that was last built in a project's folder.
    pub fn open(target: &Path) -> anyhow::Result<Self> {
        let source = source::locate(target.as_os_str())?;
        if !matches!(source, Source::File(_)) {
            bail!("{source} is not a file. Give a .wasm file or a built project.");
        }
        let how = Fetch {
            digest: None,
            is_checked_later: false,
            timeout: Duration::ZERO,
        };
        Self::fetch(&source.name()?, source, &how)
    }

    /// The file is read once, so what is shown is what is pinned.
    pub fn fetch(name: &Name, source: Source, how: &Fetch) -> anyhow::Result<Self> {
        let bytes = source::fetch(&source, how)?;
        Self::of(name, source, bytes)
    }

    pub fn of(name: &Name, source: Source, bytes: Vec<u8>) -> anyhow::Result<Self> {
        let inspection = tabwarden_runtime::inspect(&bytes).map_err(|error| {
            // A server that names no length can hang up early with no sign of it.
            let may_be_cut = matches!(source, Source::Web(_))
                && matches!(error, ComponentError::Damaged(_) | ComponentError::Unsealed);
            let context = match may_be_cut {
                true => format!("The download of {source} may have been cut short, so try again"),
                false => source.to_string(),
            };
            anyhow::Error::new(error).context(context)
        })?;
        Ok(Self {
            name: name.to_string(),
            source,
            bytes,
            inspection,
        })
    }

    /// Reads the store's copy, if that is still what was approved.
    pub fn installed(installed: &Installed) -> anyhow::Result<Self> {
        let Installed { name, path, record } = installed.clone();
        let bytes = read_file(&path, MAX_DATA_MIB)
            .ok()
            .filter(|bytes| tabwarden_runtime::digest(bytes) == record.digest);
        let Some(bytes) = bytes else {
            bail!(
                "The file of {name} has changed or gone since its digest was pinned, so it is not loaded. \
                 Fetch it again with `tabwarden plugin update {name}`, or run `tabwarden plugin remove {name}`."
            );
        };
        let inspection = tabwarden_runtime::inspect(&bytes).with_context(|| name.clone())?;
        Ok(Self {
            name,
            source: Source::File(path),
            bytes,
            inspection,
        })
    }

    pub fn subject<'a>(&'a self, policy: &'a PolicyFile) -> Subject<'a> {
        Subject {
            name: &self.name,
            inspection: &self.inspection,
            file: policy,
        }
    }

    pub fn show(&self, policy: &PolicyFile) {
        let label = match self.source {
            Source::File(_) => "File",
            _ => "From",
        };
        let size = super::build::size(&self.bytes);
        let place = format!("{label}: {} ({size})", self.source);
        review::show(&self.subject(policy), &place);
    }
}
