//! The `methods` of a rule.

use std::str::FromStr;

use crate::request::WEBSOCKET;
use crate::suggest::UnknownName;

/// An HTTP method in upper case, or `*`.
#[derive(Debug, Clone)]
pub(crate) struct Method(pub String);

impl FromStr for Method {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A closed list, since a misspelt method would make a rule that guards nothing.
        const KNOWN: &[&str] = &[
            "GET",
            "HEAD",
            "POST",
            "PUT",
            "PATCH",
            "DELETE",
            "OPTIONS",
            "QUERY",
            "PURGE",
            "COPY",
            "MOVE",
            "MKCOL",
            "LOCK",
            "UNLOCK",
            "PROPFIND",
            "PROPPATCH",
            "REPORT",
            "SEARCH",
            "MERGE",
            WEBSOCKET,
            "*",
        ];
        let method = text.trim().to_ascii_uppercase();
        if KNOWN.contains(&method.as_str()) {
            Ok(Self(method))
        } else {
            Err(UnknownName::new("method", text, KNOWN))
        }
    }
}
