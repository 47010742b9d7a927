//! Where the browser may connect: the built-in address rules and `[origins]`.

use std::net::IpAddr;

use url::Url;

use crate::address::{canonical, is_link_local, is_private, literal_address};
use crate::config::Config;
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal, Rule};
use crate::workspace::is_workspace_url;

/// Checks a URL that is to be opened. A page may connect to a WebSocket, but one is not a page.
pub(super) fn check_page(config: &Config, url: &Url) -> Result<(), Refusal> {
    if !matches!(url.scheme(), "http" | "https" | "about") {
        return Err(wrong_scheme(url));
    }
    check_request(config, url)
}

/// Checks a URL that a page asks for.
pub(super) fn check_request(config: &Config, url: &Url) -> Result<(), Refusal> {
    // It takes no connection, and `workspace-pages` is what allows it.
    if is_workspace_url(url) {
        return check_block_list(config, &web_origin(url)?);
    }
    check_url(config, url)
}

/// Checks a URL before any name is resolved.
pub(super) fn check_url(config: &Config, url: &Url) -> Result<(), Refusal> {
    if url.scheme() == "about" && url.path() == "blank" {
        return Ok(());
    }
    let origin = web_origin(url)?;
    match literal_address(url) {
        Some(ip) => check_ip(config, &origin, ip)?,
        None if origin.host == "metadata.google.internal" => return Err(link_local(&origin)),
        None => check_reserved(config, &origin, None)?,
    }
    check_block_list(config, &origin)?;
    match &config.origins.allow {
        Some(allow) if !allow.iter().any(|each| each.matches(&origin)) => Err(Refusal::black(
            Rule::OriginsAllow,
            Cause::OriginNotAllowed {
                origin: origin.to_string(),
            },
        )),
        _ => Ok(()),
    }
}

/// Checks the address that a URL's host resolved to.
pub(super) fn check_resolved(config: &Config, url: &Url, ip: IpAddr) -> Result<(), Refusal> {
    let origin = web_origin(url)?;
    let ip = canonical(ip);
    check_ip(config, &origin, ip)?;
    // An address on the block list is not reached through a name for it.
    check_block_list(config, &at_address(&origin, ip))
}

fn check_ip(config: &Config, origin: &Origin, ip: IpAddr) -> Result<(), Refusal> {
    if is_link_local(ip) {
        return Err(link_local(origin));
    }
    check_reserved(config, origin, Some(ip))?;
    if !config.keyed || !is_private(ip) {
        return Ok(());
    }
    // A wildcard in `allow` does not count: whoever owns a name under it
    // could point that name at this network.
    let spelled_out = config
        .origins
        .allow
        .iter()
        .flatten()
        .filter(|each| each.names_one_host());
    let numeric = at_address(origin, ip);
    if spelled_out
        .chain(&config.origins.private)
        .any(|each| each.matches(origin) || each.matches(&numeric))
    {
        return Ok(());
    }
    Err(Refusal::black(
        Rule::PrivateAddress,
        Cause::PrivateAddress {
            origin: origin.to_string(),
        },
    ))
}

fn check_reserved(config: &Config, origin: &Origin, ip: Option<IpAddr>) -> Result<(), Refusal> {
    let Some(what) = config.reserved.find(origin, ip) else {
        return Ok(());
    };
    Err(Refusal::black(
        Rule::ReservedEndpoint,
        Cause::ReservedEndpoint {
            origin: origin.to_string(),
            what,
        },
    ))
}

fn check_block_list(config: &Config, origin: &Origin) -> Result<(), Refusal> {
    let Some(pattern) = config.origins.block.iter().find(|each| each.blocks(origin)) else {
        return Ok(());
    };
    Err(Refusal::black(
        Rule::OriginsBlock,
        Cause::OriginBlocked {
            origin: origin.to_string(),
            pattern: pattern.to_string(),
        },
    ))
}

fn web_origin(url: &Url) -> Result<Origin, Refusal> {
    let is_web = matches!(url.scheme(), "http" | "https" | "ws" | "wss");
    Origin::of(url)
        .filter(|_| is_web)
        .ok_or_else(|| wrong_scheme(url))
}

fn at_address(origin: &Origin, ip: IpAddr) -> Origin {
    let host = if ip.is_ipv6() {
        format!("[{ip}]")
    } else {
        ip.to_string()
    };
    Origin { host, ..*origin }
}

fn wrong_scheme(url: &Url) -> Refusal {
    Refusal::black(Rule::Schemes, Cause::Scheme(url.scheme().into()))
}

fn link_local(origin: &Origin) -> Refusal {
    Refusal::black(
        Rule::LinkLocal,
        Cause::LinkLocal {
            origin: origin.to_string(),
        },
    )
}
