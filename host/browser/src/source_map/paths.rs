//! Short names for sources, and telling an app's own files from the rest.

use percent_encoding::percent_decode_str;
use url::Url;

const LIBRARY_MARKS: [&str; 7] = [
    "node_modules",
    "/@vite/",
    "/@react-refresh",
    "(webpack)",
    "webpack-dev-server",
    "[turbopack]",
    "-extension://",
];
/// Of the sources that a bundler makes up for its own code.
const RUNTIME_STARTS: [&str; 5] = [
    "webpack/bootstrap",
    "webpack/runtime/",
    "webpack/startup",
    "vite/",
    "\0",
];

/// For a script's URL or a source's name.
pub fn is_library(name: &str) -> bool {
    let path = name.split('?').next().unwrap_or_default();
    LIBRARY_MARKS.iter().any(|mark| path.contains(mark))
        || RUNTIME_STARTS.iter().any(|start| path.starts_with(start))
}

/// A source as a developer would name it, such as `src/Cart.jsx`. `base` is the map's URL or, for
/// an inline map, the script's.
pub fn short_name(source: &str, base: &str) -> String {
    let source = source.replace('\\', "/");
    let source = source.split('?').next().unwrap_or_default();
    // webpack names a module's script after its path in the project.
    let module = base.split_once("/./").map(|(_, path)| format!("/{path}"));
    let base = Url::parse(base).ok().filter(|url| url.has_host());
    let served = base.as_ref().map_or("", Url::path);
    let path = match source.split_once("://") {
        Some(("file", path)) => decoded(path),
        // What follows the scheme is a host or a bundler's namespace.
        Some((_, rest)) => decoded(rest.split_once('/').map_or(rest, |(_, path)| path)),
        // A dev server has each module at its own path, and a bundle's URL says little of its sources.
        None if !source.starts_with('/') && is_beside(source, served) => {
            let joined = base.as_ref().and_then(|base| base.join(source).ok());
            joined.map_or(source.into(), |url| {
                decoded(url.path().trim_start_matches('/'))
            })
        }
        None => source.into(),
    };
    let path = path.strip_prefix("@fs").unwrap_or(&path);
    let path = path.rsplit("/./").next().unwrap_or_default();
    let mut path = path.strip_prefix("[project]/").unwrap_or(path);
    if let Some(at) = path.rfind("node_modules/") {
        return path[at..].into();
    }
    while let Some(rest) = path.strip_prefix("../").or(path.strip_prefix("./")) {
        path = rest;
    }
    if !path.starts_with('/') && path.get(1..3) != Some(":/") {
        return path.into();
    }
    let served = module.as_deref().unwrap_or(served);
    match path.rfind("/src/") {
        _ if served.len() > 1 && path.ends_with(served) => served[1..].into(),
        Some(at) => path[at + 1..].into(),
        None => path.into(),
    }
}

fn is_beside(source: &str, served: &str) -> bool {
    let stem = |path: &'_ str| -> String {
        let name = path.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default().into()
    };
    served.contains("/src/") || (!source.contains('/') && stem(source) == stem(served))
}

fn decoded(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn each_bundlers_names_are_shortened() {
        for (source, base) in [
            ("Cart.jsx", "http://a/src/Cart.jsx?t=1"),
            ("/home/me/shop/src/Cart.jsx", "http://a/src/Cart.jsx"),
            ("C:\\shop\\src\\Cart.jsx", "http://a/x.js.map"),
            ("../../src/Cart.jsx", "http://a/shop/static/assets/x.js.map"),
            ("webpack://shop/./src/Cart.jsx?1a2b", "http://a/main.js.map"),
            ("webpack://@me/shop/./src/Cart.jsx", ""),
            ("webpack-internal:///(app-pages-browser)/./src/Cart.jsx", ""),
            ("turbopack:///[project]/src/Cart.jsx", "http://a/x.js.map"),
            ("file:///home/me/shop/src/Cart.jsx", "http://a/x.js.map"),
        ] {
            assert_eq!(short_name(source, base), "src/Cart.jsx", "{source}");
        }
        let module = "webpack-internal:///(ssr)/./app/page.js";
        assert_eq!(short_name("/shop/app/page.js", module), "app/page.js");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_source_keeps_its_files_name(folder in r"(webpack://)?[a-zé./]{0,20}", base in "http://a/[a-z/]{0,9}") {
            let source = format!("{folder}/x/Cart.jsx");
            prop_assert!(short_name(&source, &base).ends_with("Cart.jsx"));
        }
    }
}
