//! Gets the map that belongs to one version of a script or a style sheet.

use futures::future::{OptionFuture, join};
use url::Url;

use super::fetch::{self, Fetched, MAX_BYTES};
use super::map::Map;
use super::names::Code;
use super::problem::Problem;
use crate::events::MapLink;
use crate::events::loaded_files::{Version, version_of};
use crate::page::Tab;

const MAP_COMMENT: &str = "sourceMappingURL=";
/// Only a file with such a name is asked for again to see if it has a map. Others may act, as JSONP does.
const FILE_ENDINGS: [&str; 9] = [
    ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".css",
];

pub struct Loaded {
    pub map: Map,
    pub code: Code,
    /// What its sources are relative to.
    pub base: String,
    /// The URLs that it was read from.
    pub sites: Vec<String>,
    /// Whether nothing shows that the script on the server is still the one that ran.
    pub is_unconfirmed: bool,
}

/// A script or a style sheet, as far as it is known.
pub struct Subject<'a> {
    /// The site of the frame or the worker that has it.
    pub site: &'a str,
    /// What a relative map is resolved against.
    pub url: &'a str,
    /// There if the browser loaded it from `url`.
    pub version: Option<Version>,
}

/// For a file whose map is named. `source` is its text as the browser has it, or empty.
pub async fn named(
    tab: &Tab,
    subject: &Subject<'_>,
    link: MapLink,
    source: String,
) -> Result<Loaded, Problem> {
    // A rebuild replaces the map on the server, while the page goes on with the old script.
    let is_external = matches!(&link, MapLink::Url(url) if !url.starts_with("data:"));
    let then = subject.version.as_ref();
    let can_compare = then.is_some_and(|then| then.is_some() || !source.is_empty());
    let url = (Url::parse(subject.url).ok()).filter(|_| is_external && can_compare);
    let served = OptionFuture::from(url.map(|url| fetch::get(tab, subject.site, url)));
    let (map, served) = join(fetch_map(tab, subject, &link), served).await;
    let served = served.and_then(Result::ok).map(|it| it.answer);
    let now = served.as_ref().and_then(|it| version_of(&it.headers));
    if source.is_empty() && now.is_some() && then != Some(&now) {
        return Err(Problem::Changed);
    }
    let served = served.filter(|_| !source.is_empty()).map(|it| it.body);
    parse(subject, link, map?, source, served).await
}

/// For a file that the browser no longer has. None if it has no map, or cannot be asked for.
pub async fn from_server(tab: &Tab, subject: &Subject<'_>) -> Result<Option<Loaded>, Problem> {
    let is_file = |url: &Url| FILE_ENDINGS.iter().any(|end| url.path().ends_with(end));
    let url = Url::parse(subject.url).ok().filter(is_file);
    let Some((url, then)) = url.zip(subject.version.as_ref()) else {
        return Ok(None);
    };
    let fetched = fetch::get(tab, subject.site, url).await;
    let Fetched { answer, hops } = fetched.map_err(|_| Problem::PageGone)?;
    let source = String::from_utf8_lossy(&answer.body).into_owned();
    let header = answer.header("sourcemap").or(answer.header("x-sourcemap"));
    let Some(link) = header.or_else(|| map_comment(&source)) else {
        return Ok(None);
    };
    let link = MapLink::Url(link.into());
    let versions = then.clone().zip(version_of(&answer.headers));
    if versions.as_ref().is_some_and(|(then, now)| then != now) {
        return Err(Problem::Changed);
    }
    let map = fetch_map(tab, subject, &link).await?;
    let mut loaded = parse(subject, link, map, source, None).await?;
    loaded.sites.extend(hops.into_iter().map(String::from));
    loaded.is_unconfirmed = versions.is_none();
    Ok(Some(loaded))
}

/// None if the map is inline.
async fn fetch_map(
    tab: &Tab,
    subject: &Subject<'_>,
    link: &MapLink,
) -> Result<Option<Fetched>, Problem> {
    let link = match link {
        MapLink::Url(link) if !link.starts_with("data:") => link,
        _ => return Ok(None),
    };
    let base = Some(subject.url).filter(|url| url.starts_with("http"));
    let url = Url::parse(base.unwrap_or(subject.site)).and_then(|base| base.join(link));
    let fetching = fetch::get(tab, subject.site, url.map_err(|_| Problem::Scheme)?);
    Ok(Some(fetching.await?))
}

/// `served` is the script as the server has it now.
async fn parse(
    subject: &Subject<'_>,
    link: MapLink,
    fetched: Option<Fetched>,
    source: String,
    served: Option<Vec<u8>>,
) -> Result<Loaded, Problem> {
    let url = subject.url.to_owned();
    let parsing = tokio::task::spawn_blocking(move || {
        if served.is_some_and(|served| !is_same_text(&served, &source)) {
            return Err(Problem::Changed);
        }
        let data = match &link {
            MapLink::Inline => map_comment(&source),
            MapLink::Url(url) => Some(url.as_str()),
        };
        let map = match (&fetched, data) {
            (Some(fetched), _) => Map::parse(&fetched.answer.body)?,
            (None, Some(data)) if data.len() > MAX_BYTES => return Err(Problem::TooLarge),
            (None, data) => Map::from_data_url(data.ok_or(Problem::Invalid)?)?,
        };
        let hops = fetched.into_iter().flat_map(|fetched| fetched.hops);
        let sites: Vec<_> = hops.map(String::from).collect();
        Ok(Loaded {
            map,
            code: Code::new(&source[..source.rfind(MAP_COMMENT).unwrap_or(source.len())]),
            base: sites.last().cloned().unwrap_or(url),
            sites,
            is_unconfirmed: false,
        })
    });
    parsing.await.map_err(|_| Problem::Invalid)?
}

/// The browser may have decoded it in any encoding, so only ASCII is compared.
fn is_same_text(served: &[u8], source: &str) -> bool {
    served == source.as_bytes()
        || (served.iter().copied().filter(u8::is_ascii)).eq(source.bytes().filter(u8::is_ascii))
}

/// The URL in the last `//# sourceMappingURL=` or `/*# sourceMappingURL=` that ends a line.
fn map_comment(source: &str) -> Option<&str> {
    source.rmatch_indices(MAP_COMMENT).find_map(|(at, _)| {
        let opening = source[..at]
            .trim_end_matches(' ')
            .strip_suffix(['#', '@'])?;
        (opening.ends_with("//") || opening.ends_with("/*")).then_some(())?;
        let url = source[at + MAP_COMMENT.len()..].lines().next()?.trim();
        let url = url.strip_suffix("*/").unwrap_or(url).trim_end();
        (!url.is_empty() && !url.contains([' ', '"', '`'])).then_some(url)
    })
}
