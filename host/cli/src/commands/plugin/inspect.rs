//! `plugin inspect`: what a file asks for, read without running any of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde_json::{Value, json};
use tabwarden_authoring::{Installed, Name, Project, Store};
use tabwarden_policy::{Call, Capabilities, Capability, Mode, Policy};
use tabwarden_runtime::{Inspection, ToolSpec};

use crate::{folders::Folders, options::Options, setup::load_policy, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A component, a built project, or the name of an installed plugin
    #[arg(value_name = "FILE|DIR|NAME")]
    target: PathBuf,

    /// Print JSON, with each tool's whole schema
    #[arg(long)]
    json: bool,
}

/// A component, under the name that the policy knows it by.
pub struct Plugin {
    pub name: String,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub inspection: Inspection,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Status> {
    let folders = Folders::find()?;
    let policy = load_policy(options.policy_file(&folders).as_deref())?;
    let store = Store::new(folders.plugins());
    let name = args.target.to_string_lossy().parse().ok();
    let names = store.names()?;
    let plugin = match name.filter(|name| names.contains(name) && !args.target.exists()) {
        Some(name) => Plugin::installed(&store.get(&name)?)?,
        None => Plugin::open(&args.target)?,
    };
    if args.json {
        println!("{:#}", plugin.json(&policy));
    } else {
        plugin.show(&policy);
    }
    Ok(Status::Done)
}

pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("Cannot read {}", path.display()))
}

impl Plugin {
    /// Reads a component, or the one that was last built in a project's folder.
    pub fn open(target: &Path) -> anyhow::Result<Self> {
        let mut path = target.to_owned();
        if target.is_dir() {
            path = Project::open(target)?.component();
            if !path.exists() {
                bail!(
                    "{0} is not built. Run `tabwarden plugin build {0}` first.",
                    target.display()
                );
            }
        }
        let bytes = read(&path)?;
        let inspection =
            tabwarden_runtime::inspect(&bytes).with_context(|| path.display().to_string())?;
        let name = Name::of_file(&path)?.to_string();
        Ok(Self {
            name,
            path,
            bytes,
            inspection,
        })
    }

    /// Reads the store's copy, if that is still what was approved.
    pub fn installed(installed: &Installed) -> anyhow::Result<Self> {
        let Installed { name, path, record } = installed.clone();
        let bytes = std::fs::read(&path)
            .ok()
            .filter(|bytes| tabwarden_runtime::digest(bytes) == record.digest);
        let Some(bytes) = bytes else {
            bail!(
                "The file of {name} has changed or gone since its digest was pinned, so it is not loaded. \
                 Add it again with `tabwarden plugin add`, or run `tabwarden plugin remove {name}`."
            );
        };
        let inspection = tabwarden_runtime::inspect(&bytes).with_context(|| name.clone())?;
        Ok(Self {
            name,
            path,
            bytes,
            inspection,
        })
    }

    /// What its imports ask for. No tool gets more, whatever it declares.
    pub fn asked(&self) -> Capabilities {
        self.inspection.capabilities.iter().copied().collect()
    }

    pub fn show(&self, policy: &Policy) {
        println!("Plugin: {}", self.name);
        println!(
            "File: {} ({})",
            self.path.display(),
            super::build::size(&self.bytes)
        );
        println!("Digest: {}\n\nTools:", self.inspection.digest);
        self.inspection.tools.iter().for_each(show_tool);

        // The rights come last, next to the question, where no description can push them off the screen.
        let asked = self.asked();
        println!(
            "\nCapabilities:{}",
            if asked.is_empty() { " none" } else { "" }
        );
        for capability in asked.iter() {
            let (zone, standing) = (
                policy.zone_of(capability),
                self.standing(policy, capability),
            );
            println!(
                "  {capability:<12}  {zone:<6}  {standing}: {}",
                capability.summary()
            );
        }
        // `input` brings `risky-input` into the list, but the advice leaves out a red zone that no tool named.
        let declares = |each| {
            self.calls()
                .any(|call| call.needs.union(call.may_use).contains(each))
        };
        let wanted = asked.iter().filter(|each| declares(*each)).collect();
        if let Some(lines) = policy.lines_to_grant(&self.name, false, wanted) {
            println!("\nTo grant what its tools declare, put this in the policy:\n\n{lines}");
        }
    }

    fn json(&self, policy: &Policy) -> Value {
        let capability = |capability| {
            let granted = self.is_granted(policy, capability);
            json!({ "name": capability, "zone": policy.zone_of(capability), "granted": granted })
        };
        let tool = |tool: &ToolSpec| {
            json!({
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.input_schema,
                "needs": tool.needs,
                "mayUse": tool.may_use,
            })
        };
        json!({
            "name": self.name,
            "digest": self.inspection.digest,
            "tools": self.inspection.tools.iter().map(tool).collect::<Value>(),
            "capabilities": self.asked().iter().map(capability).collect::<Value>(),
            "imports": self.inspection.imports,
        })
    }

    fn calls(&self) -> impl Iterator<Item = Call> {
        self.inspection.tools.iter().map(|tool| Call {
            plugin: self.name.clone(),
            bundled: false,
            tool: tool.name.clone(),
            needs: tool.needs.iter().copied().collect(),
            may_use: tool.may_use.iter().copied().collect(),
            scope: self.inspection.scope.clone().into(),
        })
    }

    fn is_granted(&self, policy: &Policy, capability: Capability) -> bool {
        self.calls()
            .any(|call| policy.granted(&call).contains(capability))
    }

    fn standing(&self, policy: &Policy, capability: Capability) -> &'static str {
        if !self
            .calls()
            .any(|call| call.declared().contains(capability))
        {
            return "imported, but no tool declares it, so never granted";
        }
        if !self.is_granted(policy, capability) {
            return "not granted";
        }
        match policy.mode_of(policy.zone_of(capability)) {
            Mode::Allow => "granted",
            Mode::Force => "granted with force",
            Mode::Confirm => "granted with approval",
            Mode::Deny => "granted at some sites",
        }
    }
}

/// The model will read every description, so the person who installs it sees them all.
fn show_tool(tool: &ToolSpec) {
    println!("  {}\n    {}", tool.name, one_line(&tool.description));
    for (label, capabilities) in [("Needs", &tool.needs), ("May use", &tool.may_use)] {
        if !capabilities.is_empty() {
            println!("    {label}: {}", join(capabilities));
        }
    }
    let arguments = tool
        .input_schema
        .get("properties")
        .and_then(Value::as_object);
    for (name, schema) in arguments.into_iter().flatten() {
        let text = |key: &str, absent| schema[key].as_str().unwrap_or(absent);
        let line = format!(
            "{name} ({}) {}",
            text("type", "any"),
            text("description", "")
        );
        println!("    - {}", one_line(&line));
    }
}

/// The text is untrusted, and must not move the cursor or pass for a line of ours.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn join(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}
