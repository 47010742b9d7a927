//! Reading a URL as a person writes it, and telling kinds of address apart.

use std::net::{IpAddr, Ipv4Addr};

use url::{Host, Url};

/// Text that is not a URL.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{text:?} is not a valid URL: {cause}. Write it like https://example.com/path or localhost:3000."
)]
pub struct UrlError {
    text: String,
    cause: String,
}

/// Parses a URL. One without a scheme gets `http://` for loopback and
/// `https://` otherwise.
pub fn parse_url(text: &str) -> Result<Url, UrlError> {
    let error = |cause: &dyn ToString| UrlError {
        text: text.chars().take(200).collect(),
        cause: cause.to_string(),
    };
    // Browsers drop these, so "java\tscript:" must be seen as the scheme that it is.
    let clean = text
        .trim_matches(|c: char| c <= ' ' || c.is_whitespace())
        .replace(['\t', '\n', '\r'], "");
    if clean.is_empty() {
        return Err(error(&"it is empty"));
    }
    if has_scheme(&clean) {
        return Url::parse(&clean).map_err(|cause| error(&cause));
    }
    let rest = clean.strip_prefix("//").unwrap_or(&clean);
    if rest.starts_with(['/', '\\', '.', '?', '#']) {
        return Err(error(&"it has no host"));
    }
    let plain = Url::parse(&format!("http://{rest}")).map_err(|cause| error(&cause))?;
    if literal_address(&plain).is_some_and(is_loopback) {
        return Ok(plain);
    }
    Url::parse(&format!("https://{rest}")).map_err(|cause| error(&cause))
}

/// Tells `mailto:me` from `localhost:3000`.
fn has_scheme(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once(':') else {
        return false;
    };
    let scheme = scheme.to_ascii_lowercase();
    let well_formed = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    let port = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let names_a_host = scheme == "localhost" || (scheme.contains('.') && !rest.starts_with("//"));
    let has_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let never_a_host = ["javascript", "data", "file", "about", "blob", "tel"].contains(&&*scheme);
    well_formed && (never_a_host || !(has_port || names_a_host))
}

/// Whether a URL's host is `localhost` or a loopback address, which no resolver can send elsewhere.
pub fn is_localhost(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

/// The same for a browser, which also keeps the names under `.localhost` to its own machine.
pub fn is_localhost_to_browser(url: &Url) -> bool {
    is_localhost(url)
        || url
            .domain()
            .is_some_and(|name| name.ends_with(".localhost"))
}

/// The host in one spelling: lower case, and without a final dot.
pub(crate) fn host_name(url: &Url) -> Option<String> {
    Some(match url.host()? {
        Host::Domain(name) => name.trim_end_matches('.').to_ascii_lowercase(),
        Host::Ipv4(ip) => ip.to_string(),
        Host::Ipv6(ip) => ip
            .to_ipv4_mapped()
            .map_or_else(|| format!("[{ip}]"), |ip| ip.to_string()),
    })
}

/// The address of a URL where no look-up is needed to know it.
pub(crate) fn literal_address(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(canonical(ip.into())),
        Host::Domain(name) => {
            let name = name.trim_end_matches('.');
            (name == "localhost" || name.ends_with(".localhost"))
                .then_some(Ipv4Addr::LOCALHOST.into())
        }
    }
}

/// The IPv4 address inside a mapped, NAT64 or 6to4 one, else the address itself.
pub(crate) fn canonical(ip: IpAddr) -> IpAddr {
    let IpAddr::V6(v6) = ip else { return ip };
    let join = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into();
    match v6.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => join(high, low),
        _ => ip,
    }
}

/// This machine. Connecting to `0.0.0.0` reaches it too.
pub(crate) fn is_loopback(ip: IpAddr) -> bool {
    ip.is_loopback() || ip.is_unspecified()
}

/// Link-local, and the cloud metadata services that lie outside that range.
pub(crate) fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local() || ip.octets() == [100, 100, 100, 200],
        IpAddr::V6(ip) => ip.is_unicast_link_local() || ip.segments()[..2] == [0xfd00, 0xec2],
    }
}

/// Anything that is not on the public internet.
pub(crate) fn is_private(ip: IpAddr) -> bool {
    is_loopback(ip)
        || ip.is_multicast()
        || match ip {
            IpAddr::V4(ip) => {
                ip.is_private()
                    || matches!(
                        ip.octets(),
                        [0 | 240..=255, ..]
                            | [100, 64..=127, ..]
                            | [192, 0, 0, _]
                            | [198, 18 | 19, ..]
                    )
            }
            IpAddr::V6(ip) => {
                ip.is_unique_local()
                    || matches!(
                        ip.segments(),
                        [0xfec0..=0xfeff | 0, ..] | [0x64, 0xff9b, 1, ..]
                    )
            }
        }
}
