//! The `url` of a rule.

use std::str::FromStr;

use regex::Regex;
use url::{Position, Url};

use crate::origin::Origin;
use crate::request::path::decode;

/// A URL in which `*` stands for any run of characters.
#[derive(Debug, Clone)]
pub(crate) struct UrlPattern {
    pub text: String,
    regex: Regex,
}

impl FromStr for UrlPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Err("`url` is empty. Leave it out to match every URL.".into());
        }
        let decoded = decode(text);
        let parts: Vec<_> = decoded.split('*').map(regex::escape).collect();
        let regex = Regex::new(&format!("(?is)^{}/?$", parts.join(".*")));
        let regex = regex.map_err(|_| "`url` is too long.".to_owned())?;
        Ok(Self {
            text: text.to_owned(),
            regex,
        })
    }
}

impl UrlPattern {
    /// Matches the URL as a server would read it, from its scheme, its host or
    /// its path on. An exemption cannot be won by text placed in the query.
    pub fn matches(&self, url: &Url, tightens: bool) -> bool {
        let mut path = decode(url.path());
        if !tightens && path.contains("..") {
            return false;
        }
        while path.contains("//") {
            path = path.replace("//", "/");
        }
        let mut tails = vec![path.clone()];
        if tightens || self.text.contains('?') {
            tails.push(path + &decode(&url[Position::AfterPath..Position::AfterQuery]));
        }
        let mut heads = vec![String::new()];
        if let Some(origin) = Origin::of(url) {
            let shown = origin.to_string();
            let authority = shown.split_once("://").map_or("", |(_, rest)| rest);
            let with_port = format!("{}:{}", origin.host, origin.port);
            for host in [authority, &with_port] {
                heads.push(host.to_owned());
                heads.push(format!("{}://{host}", url.scheme()));
                heads.push(format!(
                    "http{}://{host}",
                    if origin.secure { "s" } else { "" }
                ));
            }
        }
        heads.iter().any(|head| {
            tails
                .iter()
                .any(|tail| self.regex.is_match(&format!("{head}{tail}")))
        })
    }
}
