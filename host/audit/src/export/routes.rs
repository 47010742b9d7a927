//! Mocks, and the workspace's pages, as Playwright's routes.

use tabwarden_policy::WORKSPACE_ORIGIN;

use super::file::File;
use super::source::literal;
use crate::Route;

/// Returns the lines that add it, and the arguments that remove it. `number` names its variables.
pub(super) fn add(
    route: &Route,
    number: usize,
    is_forced: bool,
    file: &mut File,
) -> (String, String) {
    let mut texts = [&route.regex, &route.body]
        .into_iter()
        .chain(route.headers.iter().map(|(_, value)| value));
    if texts.any(|text| text.contains("[secret:") || text.contains("[password]")) {
        file.warn(&format!(
            "Not repeated: a secret in the mock of {}, which has its mask instead",
            route.pattern
        ));
    }
    let mut steps = Vec::new();
    if let Some(method) = &route.method {
        let method = literal(&method.to_uppercase());
        steps.push(format!(
            "if (route.request().method() !== {method}) return route.fallback();"
        ));
    }
    // As in the session, where only a forced mock may be run as code.
    if route.status.is_some() && !route.abort && !is_forced {
        steps.push("if (['document', 'script'].includes(route.request().resourceType())) return route.fallback();".into());
    }
    if route.delay_ms > 0 {
        file.extra_seconds += i64::from(route.delay_ms.div_ceil(1000));
        steps.push(format!(
            "await new Promise((resolve) => setTimeout(resolve, {}));",
            route.delay_ms
        ));
    }
    steps.push(match route.status {
        _ if route.abort => "await route.abort();".into(),
        Some(status) => format!(
            "await route.fulfill({{ status: {status}, headers: {}, body: {} }});",
            headers(&route.headers),
            literal(&route.body)
        ),
        None => "await route.continue();".into(),
    });
    let (url, handler) = (format!("url{number}"), format!("route{number}"));
    let lines = format!(
        "const {url} = new RegExp({});\n  const {handler} = async (route) => {{\n    {}\n  }};\n  await page.context().route({url}, {handler});",
        literal(&route.regex),
        steps.join("\n    ")
    );
    (lines, format!("{url}, {handler}"))
}

/// Playwright takes one value for each name.
fn headers(all: &[(String, String)]) -> String {
    let mut joined: Vec<(String, String)> = Vec::new();
    for (name, value) in all {
        let name = name.to_lowercase();
        let separator = if name == "set-cookie" { "\n" } else { ", " };
        match joined.iter_mut().find(|(known, _)| *known == name) {
            Some((_, known)) => known.extend([separator, value.as_str()]),
            None => joined.push((name, value.clone())),
        }
    }
    let fields: Vec<_> = (joined.iter())
        .map(|(name, value)| format!("{}: {}", literal(name), literal(value)))
        .collect();
    format!("{{ {} }}", fields.join(", "))
}

/// The latest route goes first, so the `mocks` that are on are added again after it.
pub(super) fn serve_workspace<'a>(mocks: impl Iterator<Item = &'a String>) -> String {
    let again: String = mocks
        .map(|it| {
            format!("await page.context().unroute({it});\n  await page.context().route({it});\n  ")
        })
        .collect();
    format!(
        "await serveFolder(page.context(), {}, '.');\n  {again}",
        literal(WORKSPACE_ORIGIN)
    )
}
