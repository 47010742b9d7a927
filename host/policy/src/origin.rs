//! Origin patterns, such as `localhost:*` and `https://*.example.com`.

use std::fmt;
use std::str::FromStr;

use url::Url;

use crate::address::host_name;
use crate::words::deserialize_from_text;

/// Where a frame or a request is. A WebSocket has the origin of its handshake.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Origin {
    pub secure: bool,
    pub host: String,
    pub port: u16,
}

impl Origin {
    pub fn of(url: &Url) -> Option<Self> {
        let secure = match url.scheme() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "blob" | "filesystem" => return Self::parse(url.path()),
            _ => return None,
        };
        Some(Self {
            secure,
            host: host_name(url)?,
            port: url.port_or_known_default()?,
        })
    }

    pub fn parse(url: &str) -> Option<Self> {
        Self::of(&Url::parse(url).ok()?)
    }

    fn has_default_port(&self) -> bool {
        self.port == if self.secure { 443 } else { 80 }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "http{}://{}",
            if self.secure { "s" } else { "" },
            self.host
        )?;
        if self.has_default_port() {
            Ok(())
        } else {
            write!(f, ":{}", self.port)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Hosts {
    Any,
    /// The suffix, with its leading dot.
    Under(String),
    Exactly(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ports {
    Any,
    Unstated,
    Exactly(u16),
}

/// `[scheme://]host[:port]`, where the host may start with `*.` and either may be `*`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct OriginPattern {
    secure: Option<bool>,
    hosts: Hosts,
    ports: Ports,
}

impl OriginPattern {
    /// `*`
    pub const EVERY: Self = Self {
        secure: None,
        hosts: Hosts::Any,
        ports: Ports::Unstated,
    };

    /// Whether it surely matches all that `other` does.
    pub fn includes(&self, other: &Self) -> bool {
        let hosts = match (&self.hosts, &other.hosts) {
            (Hosts::Any, _) => true,
            (_, Hosts::Exactly(name)) => self.matches_host(name),
            (Hosts::Under(own), Hosts::Under(suffix)) => suffix.ends_with(own),
            _ => false,
        };
        let ports =
            self.matches_every_port() || (self.ports == other.ports && !other.matches_every_port());
        hosts && ports && (self.secure.is_none() || self.secure == other.secure)
    }

    fn matches_every_port(&self) -> bool {
        self.ports == Ports::Any || (self.ports == Ports::Unstated && self.hosts == Hosts::Any)
    }

    pub fn matches(&self, origin: &Origin) -> bool {
        self.secure.is_none_or(|secure| secure == origin.secure)
            && self.matches_host(&origin.host)
            && match self.ports {
                Ports::Any => true,
                Ports::Unstated => origin.has_default_port() || self.hosts == Hosts::Any,
                Ports::Exactly(port) => port == origin.port,
            }
    }

    /// For a block list, where a bare host means all of that host.
    pub fn blocks(&self, origin: &Origin) -> bool {
        let bare = self.secure.is_none() && self.ports == Ports::Unstated;
        self.matches(origin) || (bare && self.matches_host(&origin.host))
    }

    /// Whether it spells out one host, with no wildcard.
    pub fn names_one_host(&self) -> bool {
        matches!(self.hosts, Hosts::Exactly(_))
    }

    pub fn matches_every_host(&self) -> bool {
        self.hosts == Hosts::Any
    }

    fn matches_host(&self, host: &str) -> bool {
        match &self.hosts {
            Hosts::Any => true,
            Hosts::Under(suffix) => host.ends_with(suffix),
            Hosts::Exactly(name) => host == name,
        }
    }
}

impl FromStr for OriginPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = |why: &str| {
            format!(
                "`{}` is not an origin: {why}. Write it like \"https://example.com\", \"*.example.com\" or \"localhost:*\".",
                text.escape_debug()
            )
        };
        let lower = text.trim().to_lowercase();
        let (secure, rest) = match lower.split_once("://") {
            Some(("https" | "wss", rest)) => (Some(true), rest),
            Some(("http" | "ws", rest)) => (Some(false), rest),
            Some(("*", rest)) => (None, rest),
            Some(_) => return Err(wrong("the scheme must be http or https")),
            None => (None, lower.as_str()),
        };
        let rest = rest
            .strip_suffix("/*")
            .or(rest.strip_suffix('/'))
            .unwrap_or(rest);
        if rest.contains(['/', '\\', '?', '#', '@']) {
            return Err(wrong(
                "an origin has no path, query or user (paths go in [[requests]])",
            ));
        }
        let (host, ports) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            None => (rest, Ports::Unstated),
            Some((host, "*")) => (host, Ports::Any),
            Some((host, port)) => {
                let port = port
                    .parse()
                    .map_err(|_| wrong("the port must be a number up to 65535, or *"))?;
                (host, Ports::Exactly(port))
            }
        };
        let spelled = |host: &str| {
            if host.contains('*') {
                return Err(wrong("* stands for the whole host or its first part"));
            }
            let url = Url::parse(&format!("http://{host}:1/")).ok();
            let name = url
                .as_ref()
                .and_then(host_name)
                .filter(|name| !name.is_empty() && !name.contains(','));
            name.ok_or_else(|| wrong("the host is not valid"))
        };
        let hosts = match host.strip_prefix("*.") {
            _ if host == "*" => Hosts::Any,
            Some(parent) => Hosts::Under(format!(".{}", spelled(parent)?)),
            None => Hosts::Exactly(spelled(host)?),
        };
        Ok(Self {
            secure,
            hosts,
            ports,
        })
    }
}

impl fmt::Display for OriginPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(secure) = self.secure {
            f.write_str(if secure { "https://" } else { "http://" })?;
        }
        match &self.hosts {
            Hosts::Any => f.write_str("*")?,
            Hosts::Under(suffix) => write!(f, "*{suffix}")?,
            Hosts::Exactly(name) => f.write_str(name)?,
        }
        match self.ports {
            Ports::Any => f.write_str(":*"),
            Ports::Unstated => Ok(()),
            Ports::Exactly(port) => write!(f, ":{port}"),
        }
    }
}

impl serde::Serialize for OriginPattern {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

deserialize_from_text!(OriginPattern);
