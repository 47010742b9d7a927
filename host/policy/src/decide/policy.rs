//! The public face of a policy. The work is done in the modules beside this one.

use std::net::IpAddr;
use std::sync::Arc;

use url::Url;

use super::call::Call;
use super::check::Checker;
use super::explain::{self, Explanation};
use super::grant::Grant;
use super::request::Checked;
use super::usage::Usage;
use super::verdict::{RequestVerdict, Verdict};
use super::{commands, origins, plugin, request, scope};
use crate::capabilities::{Capabilities, Capability};
use crate::command::Command;
use crate::config::{Config, Limits, Watch};
use crate::file::{self, PolicyError};
use crate::gate::{Evidence, Gesture, Subject};
use crate::origin::Origin;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::request_rule::RequestRule;
use crate::reserved::Reserved;
use crate::rules::Site;
use crate::scope::ScopeKey;
use crate::warnings::warnings;
use crate::zone::{Mode, Zone};

/// What may be done. It cannot be changed once a server holds it. The default
/// is what applies when there is no policy file.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    pub(crate) config: Config,
}

/// Making a policy.
impl Policy {
    /// Parses the text of a policy file.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        Self::parse_file("policy", text.as_bytes())
    }

    /// Parses a file's bytes, in UTF-8 or UTF-16. Errors call the file `name`.
    pub fn parse_file(name: &str, bytes: &[u8]) -> Result<Self, PolicyError> {
        file::parse(name, bytes).map(|config| Self { config })
    }

    /// Adds the defaults of a server with keys: no commands, and no loopback
    /// or private addresses, unless the file allows them.
    #[must_use]
    pub fn for_keys(mut self) -> Self {
        self.config.keyed = true;
        self
    }

    /// Shares one list of reserved endpoints between the policies of a server.
    #[must_use]
    pub fn with_reserved(mut self, reserved: &Reserved) -> Self {
        self.config.reserved = reserved.clone();
        self
    }

    /// Has more judged than its own rules need.
    #[must_use]
    pub fn watching(mut self, watch: Watch) -> Self {
        self.config.watch = watch;
        self
    }
}

/// What it says.
impl Policy {
    /// The version of its file.
    pub fn version(&self) -> u32 {
        self.config.version
    }

    /// Whether it has the defaults of a server with keys.
    pub fn is_keyed(&self) -> bool {
        self.config.keyed
    }

    /// The endpoints that no page may reach. They can be added at any time.
    pub fn reserved(&self) -> &Reserved {
        &self.config.reserved
    }

    /// What it has judged beyond the needs of its own rules.
    pub fn watch(&self) -> Watch {
        self.config.watch
    }

    pub fn limits(&self) -> Limits {
        self.config.limits
    }

    pub fn zone_of(&self, capability: Capability) -> Zone {
        self.config.zone_of(capability)
    }

    /// A zone's mode away from any `[[sites]]` entry.
    pub fn mode_of(&self, zone: Zone) -> Mode {
        self.config.mode_of(zone)
    }

    /// The capabilities that are off because they are newer than the file, which does not list them.
    pub fn off_by_version(&self) -> Capabilities {
        Capabilities::all()
            .iter()
            .filter(|each| self.config.predates(*each))
            .collect()
    }

    /// The `css` of each `[[elements]]` rule, for the page script to test.
    pub fn element_selectors(&self) -> Vec<String> {
        self.config
            .elements
            .iter()
            .filter_map(|rule| rule.css.clone())
            .collect()
    }

    pub fn has_sites(&self) -> bool {
        !self.config.sites.is_empty()
    }

    /// The plugins that have a table in the file.
    pub fn named_plugins(&self) -> impl Iterator<Item = &str> {
        self.config.plugins.keys().map(String::as_str)
    }

    /// A plugin's `settings`. A value that is not a string is returned as JSON.
    pub fn plugin_settings(&self, plugin: &str) -> Vec<(String, String)> {
        let settings = self
            .config
            .plugins
            .get(plugin)
            .into_iter()
            .flat_map(|rule| &rule.settings);
        settings
            .map(|(key, value)| {
                let text = match value {
                    toml::Value::String(text) => text.clone(),
                    toml::Value::Datetime(time) => time.to_string(),
                    other => serde_json::to_string(other).unwrap_or_else(|_| other.to_string()),
                };
                (key.clone(), text)
            })
            .collect()
    }

    /// Whether `plugin` may take over a tool name that another plugin has.
    /// `overrides = ["tool"]` in its table says so.
    pub fn may_override(&self, plugin: &str, tool: &str) -> bool {
        self.config
            .plugins
            .get(plugin)
            .is_some_and(|rule| rule.overrides.iter().any(|each| each == tool))
    }

    /// The environment variables that hold secrets, which a command must not inherit.
    pub fn secret_variables(&self) -> Vec<&str> {
        self.config
            .secrets
            .iter()
            .map(|(name, rule)| rule.variable(name))
            .collect()
    }

    /// A sentence or two for each thing that is valid but probably a mistake.
    pub fn warnings(&self) -> Vec<String> {
        warnings(&self.config)
    }
}

/// Tools and commands.
impl Policy {
    /// The grant for one call.
    pub fn grant(self: &Arc<Self>, call: Call, force: bool) -> Grant {
        Grant::new(Arc::clone(self), call, force)
    }

    /// A grant that only the zones and the sites limit, for what the host does
    /// itself. `tool` is the name that a person is shown.
    pub fn general_grant(self: &Arc<Self>, tool: &str, force: bool) -> Grant {
        let call = Call {
            plugin: String::new(),
            bundled: true,
            tool: tool.into(),
            needs: Capabilities::empty(),
            may_use: Capabilities::all(),
            scope: Arc::default(),
        };
        self.grant(call, force)
    }

    /// What the tool can be granted at some site, with force and approval if need be.
    pub fn granted(&self, call: &Call) -> Capabilities {
        plugin::granted(&self.config, call)
    }

    /// Whether the policy could ask this tool for `force`, so that its schema should offer it.
    pub fn may_ask_force(&self, call: &Call) -> bool {
        plugin::may_ask_force(&self.config, call)
    }

    /// The lines that would grant a plugin the zones of these capabilities, or
    /// None if it has them all.
    pub fn lines_to_grant(
        &self,
        plugin: &str,
        bundled: bool,
        wanted: Capabilities,
    ) -> Option<String> {
        plugin::lines_to_grant(&self.config, plugin, bundled, wanted)
    }

    /// Whether the page at `url` is among the origins of the call's plugin. One with no origin is.
    pub fn is_in_origins(&self, call: &Call, url: &str) -> bool {
        scope::check_origin(
            &self.config,
            std::slice::from_ref(call),
            Origin::parse(url).as_ref(),
        )
        .is_ok()
    }

    /// Whether the call's plugin is kept to some origins.
    pub fn limits_origins(&self, call: &Call) -> bool {
        scope::origins_rule(&self.config, call).is_some()
    }

    /// One list of a plugin's table, if the table has it.
    pub fn plugin_list(&self, plugin: &str, key: ScopeKey) -> Option<Vec<String>> {
        scope::listed(&self.config, plugin, key).map(|listed| listed.list(key))
    }

    /// The command of that name. Running it also takes the `command` capability.
    pub fn command(&self, name: &str) -> Result<&Command, Refusal> {
        commands::find(&self.config, name)
    }
}

/// Connections and requests.
impl Policy {
    /// Judges a connection to a URL, a WebSocket's included, before any name is resolved.
    pub fn admits(&self, url: &Url) -> Result<(), Refusal> {
        origins::check_url(&self.config, url)
    }

    /// Like [`Policy::admits`], for a URL that is to be opened as a page.
    pub fn admits_page(&self, url: &Url) -> Result<(), Refusal> {
        origins::check_page(&self.config, url)
    }

    /// Judges the address that a URL's host resolved to.
    pub fn admits_address(&self, url: &Url, ip: IpAddr) -> Result<(), Refusal> {
        origins::check_resolved(&self.config, url, ip)
    }

    /// Judges a request that no running call accounts for: one made between
    /// calls, or by another tab. Nothing forces it.
    pub fn idle_request(&self, request: &Request, frame_url: &str) -> RequestVerdict {
        let checker = Checker {
            config: &self.config,
            calls: &[],
            force: false,
        };
        let at = Origin::parse(frame_url);
        match request::check(checker, &Usage::default(), request, at.as_ref()) {
            Ok(Checked::Free(rule)) => RequestVerdict::Free(rule),
            Ok(Checked::Held(hold)) => RequestVerdict::Held(hold),
            Ok(Checked::Ruled(decision)) => RequestVerdict::Judged(Verdict::Allow(decision)),
            Err(refusal) => RequestVerdict::Judged(Verdict::Refuse(refusal)),
        }
    }

    /// Whether every request must be judged.
    pub fn watches_requests(&self) -> bool {
        self.limits_connections() || self.judges_requests() || !self.config.reserved.is_empty()
    }

    /// Whether a request may be held back for what it is, and not only for its address.
    pub fn judges_requests(&self) -> bool {
        self.has_request_rules()
            || self.config.holds_writes()
            || self.has_private_sites()
            || self.config.watch != Watch::default()
    }

    /// The same for a WebSocket message.
    pub fn judges_messages(&self) -> bool {
        self.config.holds_writes()
            || self.config.watch.writes
            || self.has_private_sites()
            || self.config.requests.iter().any(RequestRule::names_messages)
    }

    pub fn has_request_rules(&self) -> bool {
        !self.config.requests.is_empty()
    }

    pub fn has_private_sites(&self) -> bool {
        self.config.sites.iter().any(Site::is_private)
    }

    /// Whether `[origins]` or the defaults of a server with keys restrict connections.
    pub fn limits_connections(&self) -> bool {
        let Config { keyed, origins, .. } = &self.config;
        *keyed || origins.allow.is_some() || !origins.block.is_empty()
    }
}

/// Explanations. They come from the real checks, so they cannot drift from what is enforced.
impl Policy {
    /// One capability of a tool, on a page at `url`.
    pub fn explain(&self, call: &Call, capability: Capability, url: &str) -> Explanation {
        explain::capability(&self.config, call, capability, url)
    }

    /// A click on a plain button with this name, with nothing around it.
    pub fn explain_button(self: &Arc<Self>, call: &Call, name: &str, url: &str) -> Explanation {
        let subject = Subject::Element(Evidence::of_button(name));
        self.grant(call.clone(), true)
            .input(url, Gesture::Click, &subject)
            .into()
    }

    /// A request that `call` makes a page at the request's own origin send.
    pub fn explain_request(
        self: &Arc<Self>,
        call: Option<&Call>,
        request: &Request,
    ) -> Explanation {
        let grant = match call {
            Some(call) => self.grant(call.clone(), true),
            None => self.general_grant("", true),
        };
        explain::request(grant.request(request, request.url.as_str()))
    }
}
