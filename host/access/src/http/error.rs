//! Why a plugin's own request got no response.

use std::time::Duration;

use tabwarden_browser::Error;
use tabwarden_browser::http::SendError;
use tabwarden_policy::Refusal;

use super::hop::{MAX_HEAD_BYTES, MAX_HEADERS};
use super::{MAX_BODY_BYTES, MAX_REDIRECTS, MAX_REQUESTS};

/// Each message is a clause. None quotes a header's value.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadRequest {
    #[error("its method must be a word such as GET or POST")]
    Method,
    #[error("the method {0} is not allowed")]
    ForbiddenMethod(String),
    #[error("its URL is not valid ({0}). Write it like https://api.example.com/path")]
    Url(String),
    #[error(
        "its URL has a user or a password. Use the header `Authorization: Basic USER:{{{{secret:NAME}}}}`"
    )]
    UserInUrl,
    #[error("a secret can go only in a header or in the query, and not elsewhere in the URL")]
    SecretInUrl,
    #[error("{0} is not a valid name for a header")]
    HeaderName(String),
    #[error("the header {0} has a line break or another character that it cannot hold")]
    HeaderValue(String),
    #[error("the secret {0} has a character that a header cannot hold")]
    SecretValue(String),
    #[error("the header {0} says where a request goes or how it is carried. Leave it out")]
    ForbiddenHeader(String),
    #[error("the header {0} is given twice")]
    RepeatedHeader(String),
    #[error(
        "a range of bytes could hold a part of the secret {0}, which could not be masked. Ask for the whole"
    )]
    Range(String),
    #[error("it has more than {MAX_HEADERS} headers, or its URL and headers are over {} KiB", MAX_HEAD_BYTES >> 10)]
    LargeHead,
    #[error("its body is larger than {} MiB", MAX_BODY_BYTES >> 20)]
    LargeBody,
    #[error("a {0} request cannot have a body")]
    BodyNotAllowed(String),
    #[error("its timeout is 0 ms. Leave it out for the default")]
    NoTime,
    #[error("one call may send {MAX_REQUESTS} requests, counting redirects")]
    TooMany,
}

impl From<BadRequest> for Error {
    fn from(problem: BadRequest) -> Self {
        Self::Invalid(format!("The request was not sent: {problem}."))
    }
}

/// What ended a hop. Each message but a refusal's is a clause.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Bad(#[from] BadRequest),
    #[error(transparent)]
    Network(SendError),
    #[error("it timed out after {} ms", .0.as_millis())]
    Timeout(Duration),
    #[error("it redirects to something that is no http or https URL")]
    BadLocation,
    #[error("it redirects to a URL that holds a secret in base64")]
    EncodedSecret,
    #[error("it redirects more than {MAX_REDIRECTS} times")]
    TooManyRedirects,
}
