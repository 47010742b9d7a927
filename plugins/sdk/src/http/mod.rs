//! The plugin's own requests, to the `hosts` of its manifest. They need the `Http` capability.
//!
//! ```no_run
//! # use tabwarden_sdk::{http, json, serde_json::Value};
//! let issue: Value = http::post("https://api.example.com/issues")
//!     .header("Authorization", "token {{secret:TRACKER_TOKEN}}")
//!     .json(&json!({ "title": "The basket is empty" }))
//!     .send()?
//!     .error_for_status()?
//!     .json()?;
//! # Ok::<(), tabwarden_sdk::Error>(())
//! ```

mod charset;
mod multipart;
mod request;
mod response;
mod url;

pub use multipart::Multipart;
pub use request::Request;
pub use response::Response;
pub use url::encode;

/// The WIT interface.
pub use crate::bindings::tabwarden::plugin::http as raw;

/// Starts a request with any method, to an absolute URL.
pub fn request(method: &str, url: impl Into<String>) -> Request {
    Request::new(method, url)
}

/// Starts a GET request.
pub fn get(url: impl Into<String>) -> Request {
    request("GET", url)
}

/// Starts a POST request.
pub fn post(url: impl Into<String>) -> Request {
    request("POST", url)
}

/// Starts a PUT request.
pub fn put(url: impl Into<String>) -> Request {
    request("PUT", url)
}

/// Starts a PATCH request.
pub fn patch(url: impl Into<String>) -> Request {
    request("PATCH", url)
}

/// Starts a DELETE request.
pub fn delete(url: impl Into<String>) -> Request {
    request("DELETE", url)
}
