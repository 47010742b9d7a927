//! `tabwarden policy explain`.

use std::{
    io::{self, Write},
    sync::Arc,
};

use anyhow::bail;
use tabwarden_policy::{Body, Call, Capability, Explanation, Policy, Request, Url, parse_url};
use tabwarden_runtime::PluginInfo;
use tabwarden_text::closest;

use crate::{options::Options, setup::Setup, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A tool's name [default: every tool]
    tool: Option<String>,
    /// Judge on a page at this address
    #[arg(long, visible_alias = "origin")]
    url: Option<String>,
    /// Also judge a click on a button with this name
    #[arg(long, value_name = "NAME")]
    element: Option<String>,
    /// Also judge a request to --url with this method
    #[arg(long, requires = "url")]
    method: Option<String>,
    /// The body of that request, as JSON or as a form (a=1&b=2)
    #[arg(
        long,
        requires = "method",
        value_name = "TEXT",
        allow_hyphen_values = true
    )]
    body: Option<String>,
    /// Add the defaults of a server with keys
    #[arg(long)]
    keys: bool,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let setup = Setup::load(options)?;
    let policy = Policy::clone(&setup.policy);
    let policy = Arc::new(if args.keys { policy.for_keys() } else { policy });
    let calls = chosen(&super::plugins(&setup)?, &policy, args.tool.as_deref())?;
    let url = args.url.as_deref().map(parse_url).transpose()?;
    let page = url.as_ref().map_or("", |url| url.as_str());

    let request = (args.method.as_deref().zip(url.clone()))
        .map(|(method, url)| request(method, url, args.body.as_deref().unwrap_or_default()));

    let mut out = io::stdout();
    let file = options.policy_file(&setup.folders);
    writeln!(
        out,
        "Policy: {}",
        file.map_or("the defaults".into(), |file| file.display().to_string())
    )?;
    match url.as_ref().map(|url| policy.admits_page(url)) {
        Some(Err(refusal)) => writeln!(out, "{page} is denied by {}. {refusal}", refusal.rule)?,
        Some(Ok(())) => writeln!(out, "{page} may be opened.")?,
        None => {}
    }

    let mut rows: Vec<(&Call, String, Explanation)> = Vec::new();
    for call in &calls {
        for capability in call.declared().iter() {
            let need = if call.needs.contains(capability) {
                "needs"
            } else {
                "may use"
            };
            rows.push((
                call,
                format!("{need} {capability}"),
                policy.explain(call, capability, page),
            ));
        }
        if let Some(name) = args
            .element
            .as_ref()
            .filter(|_| call.declared().contains(Capability::Input))
        {
            rows.push((
                call,
                format!("a click on {name:?}"),
                policy.explain_button(call, name, page),
            ));
        }
        if let Some(request) = request.as_ref().filter(|_| args.tool.is_some()) {
            let outcome = policy.explain_request(Some(call), request);
            rows.push((call, format!("a {} request", request.method), outcome));
        }
    }
    writeln!(out)?;
    table::print(
        ["TOOL", "PLUGIN", "WHAT", "ZONE", "OUTCOME", "RULE"],
        rows.iter().map(|(call, what, outcome)| {
            [
                call.tool.clone(),
                call.plugin.clone(),
                what.clone(),
                outcome.zone.to_string(),
                outcome.to_string(),
                outcome.rule.clone(),
            ]
        }),
    )?;
    let mut said = Vec::new();
    for (_, what, outcome) in &rows {
        if let Some(detail) = outcome
            .detail
            .as_ref()
            .filter(|detail| !said.contains(detail))
        {
            writeln!(
                out,
                "\n{}: {detail}",
                what.trim_start_matches("needs ")
                    .trim_start_matches("may use ")
            )?;
            said.push(detail);
        }
    }
    if let Some(request) = &request {
        let outcome = policy.explain_request(None, request);
        let what = if request.is_write() {
            "a write"
        } else {
            "a read"
        };
        writeln!(
            out,
            "\n{} is {what}: {outcome} ({}).",
            request.summary(""),
            outcome.rule
        )?;
        if let Some(detail) = outcome.detail.filter(|detail| !said.contains(&detail)) {
            writeln!(out, "{detail}")?;
        }
    }
    if url.is_none() && policy.has_sites() {
        writeln!(
            out,
            "\n[[sites]] sets other modes at some origins. Add --url to see them."
        )?;
    }
    Ok(())
}

fn request(method: &str, url: Url, body: &str) -> Request {
    let content_type = match body.trim_start().starts_with(['{', '[']) {
        true => "application/json",
        false => "application/x-www-form-urlencoded",
    };
    let (method, headers) = (
        method.trim().to_uppercase(),
        [("content-type", content_type)],
    );
    Request::new(&method, url, &headers, Body::Whole(body.as_bytes()))
}

fn chosen(
    plugins: &[PluginInfo],
    policy: &Policy,
    wanted: Option<&str>,
) -> anyhow::Result<Vec<Call>> {
    let mut calls = Vec::new();
    for plugin in plugins {
        for tool in &plugin.inspection.tools {
            let taken_over = |other: &PluginInfo| {
                other.name != plugin.name
                    && policy.may_override(&other.name, &tool.name)
                    && other
                        .inspection
                        .tools
                        .iter()
                        .any(|each| each.name == tool.name)
            };
            if !plugin.is_internal(&tool.name) && !plugins.iter().any(taken_over) {
                calls.push(plugin.call(&tool.name, &tool.needs, &tool.may_use));
            }
        }
    }
    let Some(wanted) = wanted else {
        return Ok(calls);
    };
    if !calls
        .iter()
        .any(|call| call.tool == wanted || call.plugin == wanted)
    {
        let names = calls.iter().map(|call| call.tool.as_str());
        let hint = closest(wanted, names)
            .map(|name| format!(" Did you mean {name}?"))
            .unwrap_or_default();
        bail!("There is no tool {wanted}.{hint} `tabwarden policy explain` lists them all.");
    }
    calls.retain(|call| call.tool == wanted || call.plugin == wanted);
    Ok(calls)
}
