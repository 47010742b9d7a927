//! A host for one test, which shares nothing that lasts with the user's own.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use tabwarden_policy::Masker;
use tabwarden_runtime::{Config, Host, Inspection, PrincipalConfig};
use tempfile::TempDir;

use super::network::Network;
use super::scenario::Scenario;
use crate::folders::Folders;
use crate::local::Local;
use crate::options::Options;
use crate::setup::{Setup, load_secrets};

/// The project's component.
pub struct Tested {
    pub name: String,
    pub path: PathBuf,
    pub inspection: Inspection,
}

pub struct TestSession {
    pub local: Local,
    /// Hides the secrets that come from the environment, and so may be real.
    pub masker: Masker,
    /// Holds the store and the output folder.
    _folder: TempDir,
}

impl TestSession {
    /// For `--url`: the user's policy and output folder, and the real network.
    pub fn for_page(options: &Options, plugin: &Tested) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let setup = Setup::load(&with_plugin(options, plugin))?;
        let host = setup.host(|config| isolate(config, plugin, &folder))?;
        Ok(Self {
            local: Local::of(host, setup.user_config(usize::MAX))?,
            masker: load_secrets(&setup.policy).masker(),
            _folder: folder,
        })
    }

    /// `site` is the origin at which the test's folder is served.
    pub fn for_scenario(
        options: &Options,
        plugin: &Tested,
        scenario: &Scenario,
        site: &str,
        network: &Arc<Network>,
    ) -> anyhow::Result<Self> {
        if scenario.watches_browser() && (options.attach || options.cdp_endpoint.is_some()) {
            bail!(
                "{} mocks or checks requests, which takes a browser of its own. Leave out --attach and --cdp-endpoint.",
                scenario.source.path.display()
            );
        }
        let folder = tempfile::tempdir()?;
        let mut options = with_plugin(options, plugin);
        (options.output).get_or_insert_with(|| folder.path().join("output"));
        let folders = Folders::find()?;
        let (users, asked) = (
            options.policy_file(&folders),
            &plugin.inspection.scope.asked,
        );
        let (policy, secrets) =
            (scenario.policy).build(users.as_deref(), &plugin.name, asked, site)?;
        let setup = Setup {
            options,
            folders,
            policy: policy.into(),
        };

        let (mut config, mut warnings) = setup.config()?;
        if scenario.policy.is_own() {
            // What is installed was accepted under the user's policy, and may not load under another.
            config.plugins.retain(|file| file.digest.is_none());
            warnings.clear();
        }
        isolate(&mut config, plugin, &folder);
        if scenario.watches_browser() {
            config.browser.mock_network = Some(network.clone());
        }
        let network = Arc::clone(network);
        config.http_mock = Some(Arc::new(move |request| network.answer_plugin(request)));
        let host = Host::new(config)?;
        warnings.extend(secrets.unset().into_iter().map(|(name, _)| {
            format!("The secret {name} has no value. Give it one in the test's `secrets`.")
        }));
        for warning in [warnings, secrets.bad_seeds(), host.warnings()].concat() {
            errln!("warning: {warning}");
        }
        let user = PrincipalConfig {
            secrets: secrets.into(),
            ..setup.user_config(usize::MAX)
        };
        Ok(Self {
            local: Local::of(host, user)?,
            masker: load_secrets(&setup.policy).masker(),
            _folder: folder,
        })
    }
}

fn with_plugin(options: &Options, plugin: &Tested) -> Options {
    let mut options = options.clone();
    options.plugin.push(plugin.path.clone());
    options
}

fn isolate(config: &mut Config, plugin: &Tested, folder: &TempDir) {
    config.stores_dir = Some(folder.path().join("stores"));
    config
        .plugins
        .retain(|file| file.digest.is_none() || file.hooks.is_empty());
    // Its author is the one who would be asked.
    for file in (config.plugins.iter_mut()).filter(|file| file.path == plugin.path) {
        file.accepted = Some(plugin.inspection.scope.asked.clone());
    }
}
