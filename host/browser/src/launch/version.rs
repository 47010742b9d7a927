//! The oldest browser that works.

/// `Page.frameStartedNavigating`, by which a load is known to have begun, came in this version.
/// The page scripts need 128, for `currentCSSZoom`.
pub const MIN_VERSION: u32 = 134;

/// Whether a product, such as `HeadlessChrome/126.0.6478.0` or `Edg/126.0.2592.56`, is too old.
pub fn is_too_old(product: &str) -> bool {
    let number = product.rsplit('/').next().unwrap_or_default();
    match number.split('.').next().unwrap_or_default().parse::<u32>() {
        Ok(major) => major < MIN_VERSION,
        Err(_) => {
            tracing::warn!(
                "The browser calls itself {product:?}, so its version was not checked. Tabwarden needs Chromium {MIN_VERSION} or later."
            );
            false
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_major_version_decides() {
        for old in ["Chrome/99.0.1.2", "HeadlessChrome/133.9.9.9", "Edg/126.0"] {
            assert!(is_too_old(old), "{old}");
        }
        for new in ["Chrome/134.0.0.0", "Edg/1000.1", "Chrome", ""] {
            assert!(!is_too_old(new), "{new}");
        }
    }
}
