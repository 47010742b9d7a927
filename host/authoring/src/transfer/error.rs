//! Why a component was not fetched or pushed. No message holds a credential.

use std::io;
use std::path::PathBuf;

use reqwest::StatusCode;

const LOGIN_VARIABLES: &str = "TABWARDEN_REGISTRY_USERNAME and TABWARDEN_REGISTRY_PASSWORD";

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    #[error("A digest is the 64 hexadecimal digits that sha256sum prints for the .wasm file.")]
    BadDigest,
    #[error("This is not a valid URL ({0}). Write it as https://example.com/notes.wasm.")]
    BadUrl(String),
    #[error("A plugin comes from a file, an https:// URL or an oci:// reference, and not {0}://.")]
    BadScheme(String),
    #[error(
        "This is not a valid reference. Write oci://HOST/REPOSITORY:TAG or \
         oci://HOST/REPOSITORY@sha256:HEX, with the repository in lower case, as in \
         oci://ghcr.io/me/notes:1.0.0. A login goes in {LOGIN_VARIABLES}."
    )]
    BadReference,
    #[error("The URL has no file name to take the plugin's name from. Give one with --name.")]
    NoName,
    #[error("A plugin is pushed to a registry under a tag, as in oci://ghcr.io/me/notes:1.0.0.")]
    NotATag,

    #[error(
        "Cannot read {}: {reason}. Give a .wasm file, a built project, an https:// URL or an \
         oci:// reference.",
        path.display()
    )]
    Read { path: PathBuf, reason: io::Error },
    #[error(
        "The file's digest is {found}, and --sha256 asks for {wanted}. Check the address and the \
         digest with the plugin's author."
    )]
    WrongDigest { wanted: String, found: String },
    #[error(
        "That digest is the registry's manifest's, and --sha256 takes the .wasm file's. Put it in \
         the reference instead, as oci://HOST/REPOSITORY@{0}."
    )]
    ManifestDigest(String),
    #[error(
        "It is over the limit of {} MiB. Check that this is a plugin's address.",
        .0.div_ceil(1 << 20)
    )]
    TooLarge(u64),
    #[error("The download was cut short. Try again.")]
    Cut,
    #[error(
        "The transfer stalled: the server was silent for {0} s, or far too slow. Try again, or \
         raise --timeout."
    )]
    Stalled(u64),
    #[error("Cannot reach {origin}: {problem}. Check the address and the network.")]
    Unreachable { origin: String, problem: String },
    #[error(
        "The certificate of {origin} is not trusted: {problem}. Add its authority to the system's \
         certificates, or on Linux name it in SSL_CERT_FILE."
    )]
    Untrusted { origin: String, problem: String },
    #[error(
        "{0} is plain HTTP, so anyone on the way could change the file. Use https://, or give the \
         file's digest with --sha256."
    )]
    PlainHttp(String),
    #[error("A login is not sent to {0}, because that is plain HTTP. Use HTTPS.")]
    PlainLogin(String),
    #[error(
        "The server redirects from HTTPS to plain HTTP ({0}), which is not followed. Ask its \
         operator for an address that stays on HTTPS."
    )]
    Downgrade(String),
    #[error("The server redirects in a loop, or to no valid address. Check the address.")]
    BadRedirect,
    #[error("The server answered {0}. {fix}", fix = web_fix(*.0))]
    WebStatus(StatusCode),
    #[error(
        "The server sent a web page, and not a component. Use the address of the .wasm file itself, \
         such as a \"raw\" or download link. If the page is a login, download the file and add that."
    )]
    WebPage,

    #[error(
        "The registry {host} wants a login, or has no such repository. Set \
         TABWARDEN_REGISTRY={host}, {LOGIN_VARIABLES}, or keep the login in `auths` of Docker's \
         config.json. Docker's credential helpers are not run."
    )]
    NoLogin { host: String },
    #[error(
        "The registry {host} refused the login from {from}. Check the password, the repository's \
         name, and that this user may {access} it."
    )]
    LoginRefused {
        host: String,
        from: String,
        access: &'static str,
    },
    #[error(
        "The registry {host} wants the login sent to another host, {service}, and it was not sent. \
         If you trust that host with it, set TABWARDEN_REGISTRY={host},{service}."
    )]
    LoginWithheld { host: String, service: String },
    #[error("Cannot read the logins in {}: {problem}. Correct it, or log in again.", path.display())]
    BadDockerConfig { path: PathBuf, problem: String },
    #[error("The registry has no such repository, tag or digest. Check the reference.")]
    NotInRegistry,
    #[error("The registry answered {status}{detail}. Check the reference, or try again later.")]
    RegistryStatus { status: StatusCode, detail: String },
    #[error("The server sent no valid {0}. Check that the host is an OCI registry.")]
    NotARegistry(&'static str),
    #[error(
        "What the registry sent does not have the digest {0}, so it was cut or changed on the way. \
         Try again, or push it again."
    )]
    Corrupt(String),
    #[error(
        "This is a container image or another artifact, and not a plugin: it has {0} WebAssembly \
         layers, and a plugin has one. Check the reference, or push the plugin with \
         `tabwarden plugin push`."
    )]
    NotAPlugin(usize),
}

fn web_fix(status: StatusCode) -> &'static str {
    match status.as_u16() {
        401 | 403 => "Check the login, which goes in the URL: https://USER:PASSWORD@HOST/PATH.",
        429 | 500.. => "Try again later.",
        _ => "Check the address.",
    }
}
