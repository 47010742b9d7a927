//! `tabwarden policy`.

mod explain;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use clap::builder::{PossibleValue, PossibleValuesParser};
use tabwarden_audit::{Event, Record};
use tabwarden_policy::{Capability, PRESETS, VERSION, learned_rules};
use tabwarden_runtime::PluginInfo;
use tabwarden_text::closest;

use super::audit::Source;
use crate::{
    folders::Folders,
    options::Options,
    setup::{Setup, load_secrets},
    status::Status,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Write a commented policy
    Init {
        /// Where to write it, or - for standard output [default: policy.toml in the user's config folder]
        file: Option<PathBuf>,
        /// The ready policy to start from
        #[arg(long, default_value = "default", value_parser = PossibleValuesParser::new(PRESETS.map(|preset| PossibleValue::new(preset.name))))]
        preset: String,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Validate a policy, and warn of what undoes its limits
    Check {
        /// [default: the policy in force]
        file: Option<PathBuf>,
    },
    /// Say what a tool may do, and which rule decides
    Explain(explain::Args),
    /// Print [[requests]] rules that allow the writes in the audit log
    Learn(Source),
    /// Print the JSON Schema of the policy file, for editors
    Schema,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    match args.command {
        Command::Init {
            file,
            preset,
            force,
        } => init(file.or(options.policy.clone()), &preset, force)?,
        Command::Check { file } => {
            let mut options = options.clone();
            options.policy = file.or(options.policy);
            check(&options)?;
        }
        Command::Explain(args) => explain::run(&args, options)?,
        Command::Learn(source) => learn(source.read(options)?)?,
        Command::Schema => writeln!(io::stdout(), "{:#}", tabwarden_policy::json_schema())?,
    }
    Ok(Status::Done)
}

fn init(file: Option<PathBuf>, preset: &str, force: bool) -> anyhow::Result<()> {
    let text = PRESETS
        .into_iter()
        .find(|each| each.name == preset)
        .context("There is no such preset.")?
        .text();
    let usual = Folders::find()?.policy();
    let path = file.unwrap_or(usual.clone());
    if path == Path::new("-") {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    let name = path.display();
    if path.symlink_metadata().is_ok() && !force {
        bail!(
            "{name} exists, and was left as it is. Name another file, or replace it with --force."
        );
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&path, text))
        .with_context(|| format!("Cannot write {name}"))?;
    if path == usual {
        errln!("Wrote the {preset} policy. It applies from the next start.");
    } else {
        errln!("Wrote the {preset} policy. It applies only where --policy names it.");
    }
    Ok(writeln!(io::stdout(), "{name}")?)
}

fn check(options: &Options) -> anyhow::Result<()> {
    let setup = Setup::load(options)?;
    let mut out = io::stdout();
    let Some(path) = options.policy_file(&setup.folders) else {
        let usual = setup.folders.policy();
        return Ok(writeln!(
            out,
            "There is no policy at {}, so the defaults apply. `tabwarden policy init` writes one.",
            usual.display()
        )?);
    };
    let mut warnings = setup.policy.warnings();
    let secrets = load_secrets(&setup.policy);
    warnings.extend(secrets.bad_seeds());
    for (name, variable) in secrets.unset() {
        warnings.push(format!(
            "The secret {name} has no value here. Set {variable} where the server runs."
        ));
    }
    let plugins = plugins(&setup)?;
    let names = || plugins.iter().map(|plugin| plugin.name.as_str());
    for named in setup
        .policy
        .named_plugins()
        .filter(|named| !names().any(|name| name == *named))
    {
        let hint = closest(named, names())
            .map(|name| format!(" Did you mean {name}?"))
            .unwrap_or_default();
        warnings.push(format!("[plugins.{named}] names no bundled or installed plugin, so it applies only to one that --plugin loads.{hint}"));
    }
    for warning in &warnings {
        writeln!(out, "warning: {warning}")?;
    }
    let off = setup.policy.off_by_version();
    if !off.is_empty() {
        let names: Vec<_> = off.iter().map(Capability::name).collect();
        writeln!(
            out,
            "note: In a version {} policy these capabilities are off: {}. To turn one on, list it under a zone. For all of them, write version = {VERSION}.",
            setup.policy.version(),
            names.join(", ")
        )?;
    }
    Ok(writeln!(out, "{} is valid.", path.display())?)
}

fn learn(records: Vec<Record>) -> anyhow::Result<()> {
    let rules = learned_rules(records.into_iter().filter_map(|record| match record.event {
        Event::Sent { kind, .. } => Some(*kind),
        _ => None,
    }));
    if rules.is_empty() {
        errln!(
            "The audit log has no write that was sent. Do the job once under a policy that allows or asks for writes."
        );
        return Ok(());
    }
    errln!(
        "Each rule allows any value in its fields. Read them, and add those that the job needs to a version 2 policy."
    );
    Ok(io::stdout().write_all(rules.as_bytes())?)
}

/// The plugins that a server would load. Nothing is compiled and no browser starts.
fn plugins(setup: &Setup) -> anyhow::Result<Vec<PluginInfo>> {
    crate::block_on(async {
        let host = setup.host_to_inspect(|config| config.audit = None)?;
        let plugins = host.plugins();
        host.shutdown().await;
        Ok(plugins)
    })
}
