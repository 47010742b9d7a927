//! The cookies of a login.

use std::collections::HashSet;

use tabwarden_cdp::{network, storage};

use crate::error::Result;
use crate::instance::Context;
use crate::page::cookies;
use crate::storage_state::{Cookie, SameSite};

/// Those of the sites that `is_wanted`.
pub async fn read(
    context: &Context,
    mut is_wanted: impl FnMut(&str) -> bool,
) -> Result<Vec<Cookie>> {
    let mut wanted = Vec::new();
    for cookie in cookies::all(&context.instance.link(), context.id().map(String::from)).await? {
        let site = cookies::site_of(&cookie);
        wanted.extend(Cookie::from_browser(cookie)?.filter(|_| is_wanted(&site)));
    }
    Ok(wanted)
}

/// Returns the numbers, from 1, of those that the browser did not take.
pub async fn write(context: &Context, cookies: &[Cookie]) -> Result<Vec<usize>> {
    if cookies.is_empty() {
        return Ok(Vec::new());
    }
    let set = |cookies: &[Cookie]| {
        context.instance.link().run(storage::SetCookiesParams {
            cookies: cookies.iter().map(for_browser).collect(),
            browser_context_id: context.id(),
        })
    };
    // The browser refuses them all for one that is not valid, and drops others without a word.
    if set(cookies).await.is_err() {
        futures::future::join_all(cookies.chunks(1).map(set)).await;
    }
    let jar = read(context, |_| true).await?;
    let jar: HashSet<_> = jar.iter().map(identity).collect();
    let missing = (1..)
        .zip(cookies)
        .filter(|(_, it)| !jar.contains(&identity(it)));
    Ok(missing.map(|(number, _)| number).collect())
}

fn identity(cookie: &Cookie) -> (String, [&str; 3], bool) {
    let host = cookie.domain.trim_start_matches('.').to_lowercase();
    let path = Some(cookie.path.as_str()).filter(|path| !path.is_empty());
    let is_partitioned = (cookie.partition_key.as_ref()).is_some_and(|site| !site.is_empty());
    (
        host,
        [
            path.unwrap_or("/"),
            cookie.name.as_str(),
            cookie.value.as_str(),
        ],
        is_partitioned,
    )
}

fn for_browser(cookie: &Cookie) -> network::CookieParam {
    // Playwright takes a partition to be a cross-site frame's unless the file says otherwise.
    let is_cross_site = cookie.has_cross_site_ancestor.unwrap_or(true);
    network::CookieParam {
        domain: Some(cookie.domain.clone()),
        path: Some(cookie.path.clone()),
        secure: Some(cookie.secure),
        http_only: Some(cookie.http_only),
        same_site: Some(match cookie.same_site {
            SameSite::Strict => network::CookieSameSite::Strict,
            SameSite::Lax => network::CookieSameSite::Lax,
            SameSite::None => network::CookieSameSite::None,
        }),
        expires: (cookie.expires >= 0.0).then(|| network::TimeSinceEpoch::new(cookie.expires)),
        partition_key: (cookie.partition_key.as_ref())
            .filter(|site| !site.is_empty())
            .map(|site| network::CookiePartitionKey::new(site, is_cross_site)),
        ..network::CookieParam::new(&cookie.name, &cookie.value)
    }
}
