//! Where browsers come from, by the options.

use super::attach;
use super::endpoint::Endpoint;
use super::grid::Grid;
use crate::error::{Error, Result};
use crate::options::Options;

pub enum Source {
    Launch,
    /// With no endpoint, the browser is looked for.
    Attach(Option<Endpoint>),
    Grid(Grid),
}

impl Source {
    pub fn of(options: &Options) -> Result<Self> {
        let clash = |flags: &str, why: &str| {
            Err(Error::Launch(format!(
                "{flags} cannot be used together: {why}. Leave one out."
            )))
        };
        match (&options.cdp_endpoint, &options.grid) {
            (Some(_), _) if options.attach => clash(
                "--attach and --cdp-endpoint",
                "each says which browser to attach to",
            ),
            (_, Some(_)) if options.attach => {
                clash("--attach and --grid", "each says where browsers come from")
            }
            _ if options.attach && options.proxy.is_some() => clash(
                "--attach and --proxy",
                "an attached browser keeps its own proxy settings",
            ),
            (None, None) if options.attach => Ok(Self::Attach(None)),
            (None, None) => Ok(Self::Launch),
            (Some(_), Some(_)) => clash(
                "--cdp-endpoint and --grid",
                "each says where browsers come from",
            ),
            (Some(_), _) if options.profile.is_some() => clash(
                "--cdp-endpoint and --profile",
                "an attached browser has its own profile",
            ),
            (Some(_), _) if options.proxy.is_some() => clash(
                "--cdp-endpoint and --proxy",
                "an attached browser keeps its own proxy settings",
            ),
            (_, Some(_)) if options.profile.is_some() => clash(
                "--grid and --profile",
                "the folder is not on the Grid's nodes (--storage-state carries a login there)",
            ),
            (Some(url), None) => attach::endpoint(url).map(Some).map(Self::Attach),
            (None, Some(url)) => Grid::parse(url).map(Self::Grid),
        }
    }
}
