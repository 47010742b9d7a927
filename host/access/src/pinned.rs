//! The way to a plugin's own script. It runs only if its digest is accepted.

use std::time::Duration;

use tabwarden_audit::{Action, AuditSubject};
use tabwarden_browser::pinned::{self, Invocation, Script};
pub use tabwarden_browser::pinned::{
    Code, Completion, MAX_JSON_BYTES, NodeFunctions, Place, Sample, locate, start_sampling,
    stop_sampling,
};
use tabwarden_browser::{Frame, Result};
use tabwarden_policy::{Capability, cap, quoted_value};

use crate::access::{Access, Intent};
use crate::permit::Permit;

const MAX_SHOWN_CHARS: usize = 2000;

/// The right to run these scripts, once. Nothing else runs in a plugin's world.
pub struct AcceptedScript {
    pub permit: Permit<cap::PinnedScript>,
    libraries: Vec<Script>,
    script: Script,
    arguments: String,
}

/// How a script runs, apart from its text and its arguments.
pub struct RunOptions<'a> {
    /// The page script's ids.
    pub elements: &'a [u32],
    /// Whether to wait for what it causes.
    pub is_action: bool,
    pub timeout: Duration,
    pub functions: &'a NodeFunctions,
}

/// Checks each digest, then decides, asks and audits as [`Access::authorize`] does. `arguments` is JSON.
pub async fn authorize(
    access: &Access,
    libraries: Vec<String>,
    script: String,
    arguments: String,
) -> Result<AcceptedScript> {
    // First, so that the refusal of a plugin without the right does not ask for a digest.
    access.inert::<cap::PinnedScript>(&access.session.site())?;
    let libraries: Vec<_> = libraries.into_iter().map(Script::new).collect();
    let script = Script::new(script);
    let all = libraries.iter().chain([&script]);
    let digests: Vec<_> = all.map(|each| each.digest().to_owned()).collect();
    let accepted = access.tool.grant.scripts(&digests);
    access.check(accepted, &access.session.site())?;

    let mut words = format!("run the script {}", digests.join(" + "));
    if is_value(&arguments) {
        words += &format!(" with {}", shown(access, &arguments));
    }
    let intent = Intent {
        question: Some(words.clone()),
        action: Some(Action::Other { what: words }),
        ..Intent::step("run the plugin's script")
    };
    Ok(AcceptedScript {
        permit: access.authorize(intent).await?,
        libraries,
        script,
        arguments,
    })
}

/// A permit for what only reads. A person who has approved the capability in this call is not asked again.
pub async fn authorize_reading(access: &Access) -> Result<Permit<cap::PinnedScript>> {
    let page = access.session.site();
    let verdict = (access.tool.grant).decide_again(Capability::PinnedScript, &page, "");
    let outcome = access.call.resolve(verdict).await;
    (access.call).conclude(outcome, AuditSubject::new(&page, None))?;
    Ok(Permit::new(access))
}

impl AcceptedScript {
    /// Runs it in a frame of its permit's tab.
    pub async fn run(self, frame: &Frame, options: RunOptions<'_>) -> Result<Completion> {
        let access = &self.permit.access;
        if is_value(&self.arguments) {
            self.release_arguments(&frame.site()?).await?;
        }
        let invocation = Invocation {
            owner: &access.tool.digest,
            libraries: &self.libraries,
            script: &self.script,
            arguments: &self.arguments,
            elements: options.elements,
            is_action: options.is_action,
            // It is stopped before the call's deadline could leave it running in the tab.
            timeout: options.timeout.min(access.clock().left().mul_f32(0.8)),
        };
        let running = pinned::run(frame, &invocation, options.functions);
        self.permit.run(running).await
    }

    /// The host cannot tell the model's values from the plugin's, so any may come from a private
    /// site. They are judged for the frame that gets them, and for what the script sends later.
    async fn release_arguments(&self, site: &str) -> Result<()> {
        let (access, call) = (&self.permit.access, &self.permit.access.call);
        let (policy, exposure) = (&call.idle.policy, &call.idle.traffic.exposure);
        let leak = call.leak_to(site);
        let is_reviewed = leak.is_some();
        let leak = leak.or_else(|| access.leak_by_script(&[site]));
        if leak.is_some() {
            let value = shown(access, &self.arguments);
            let question = format!("Give the plugin's script the value {value}");
            let verdict = (access.tool.grant).decide_again(Capability::PinnedScript, site, "");
            let verdict = access.with_leak(verdict, leak, &question);
            call.conclude(call.resolve(verdict).await, AuditSubject::new(site, None))?;
        }
        exposure.forget_approvals();
        exposure.scripted.add(policy, site);
        if !is_reviewed {
            exposure.scripted.add_all(&call.shown);
        }
        Ok(())
    }
}

fn is_value(arguments: &str) -> bool {
    !matches!(arguments, "null" | "[]" | "{}")
}

fn shown(access: &Access, arguments: &str) -> String {
    quoted_value(&access.mask(arguments), MAX_SHOWN_CHARS)
}
