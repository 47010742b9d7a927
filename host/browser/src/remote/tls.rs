//! Whom a Grid's or a remote browser's certificate may come from.

use std::sync::LazyLock;

use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// Trusts the system's store, which has a company's own authority, and the public ones, which a
/// bare container lacks. The WebSocket library does the same, by its features.
pub fn config() -> TlsConfig {
    static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
        let system = rustls_native_certs::load_native_certs();
        for error in &system.errors {
            tracing::warn!("Some of the system's certificates could not be read: {error}");
        }
        let all = (system.certs.iter()).chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
        all.map(|root| Certificate::from_der(root).to_owned())
            .into()
    });
    TlsConfig::builder().root_certs(ROOTS.clone()).build()
}
