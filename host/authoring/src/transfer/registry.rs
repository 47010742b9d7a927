//! One repository of an OCI registry: its address, and answering its challenges.

use http_auth::ChallengeRef;
use oci_client::Reference;
use oci_client::errors::OciEnvelope;
use reqwest::header::{HeaderValue, WWW_AUTHENTICATE};
use reqwest::{Method, Response, StatusCode};
use serde::Deserialize;
use tabwarden_policy::is_localhost;
use url::{Position, Url};

use super::error::TransferError;
use super::login::{self, Login};
use super::web::{self, Request, Web};

/// The most that is read of a token or an error.
const MAX_ANSWER_BYTES: u64 = 1 << 20;

pub(super) struct Registry {
    pub web: Web,
    /// As the reference has it.
    host: String,
    /// `…/v2/`
    root: Url,
    repository: String,
    /// What a token is asked for: `pull` or `pull,push`.
    actions: &'static str,
    authorization: Option<HeaderValue>,
    attempt: Attempt,
}

/// What was last offered to the registry, which explains its refusal.
enum Attempt {
    Anonymous,
    Login { from: String },
    Withheld { service: String },
}

#[derive(Deserialize)]
struct Token {
    token: Option<String>,
    access_token: Option<String>,
}

impl Registry {
    pub async fn connect(
        web: Web,
        reference: &Reference,
        actions: &'static str,
    ) -> Result<Self, TransferError> {
        Ok(Self {
            web,
            host: reference.registry().into(),
            root: find_root(web, reference.resolve_registry()).await?,
            repository: reference.repository().into(),
            actions,
            authorization: None,
            attempt: Attempt::Anonymous,
        })
    }

    /// The address of something in the repository, such as `manifests/latest`.
    pub fn url(&self, path: &str) -> Url {
        let mut url = self.root.clone();
        url.set_path(&format!("/v2/{}/{path}", self.repository));
        url
    }

    /// Returns an answer only if it is a success. It logs in when the registry asks.
    pub async fn send(&mut self, mut request: Request<'_>) -> Result<Response, TransferError> {
        let origin = self.root.origin();
        let is_own = request.url.origin() == origin;
        request.authorization = self.authorization.clone().filter(|_| is_own);
        let mut response = self.web.send(&request).await?;
        // A host that the registry redirects to has no say in where the login goes.
        let asks = response.status() == StatusCode::UNAUTHORIZED;
        if asks && is_own && response.url().origin() == origin {
            self.authorization = Some(self.answer(&response).await?);
            request.authorization = self.authorization.clone();
            response = self.web.send(&request).await?;
        }
        self.accept(response).await
    }

    async fn accept(&self, response: Response) -> Result<Response, TransferError> {
        let status = response.status();
        match status.as_u16() {
            200..=299 => Ok(response),
            401 | 403 => Err(self.refusal()),
            404 => Err(TransferError::NotInRegistry),
            _ => {
                let body = self.web.read(response, MAX_ANSWER_BYTES).await;
                let envelope = serde_json::from_slice::<OciEnvelope>(&body.unwrap_or_default());
                let first = envelope.ok().and_then(|it| it.errors.into_iter().next());
                let detail = first.map_or_else(String::new, |error| {
                    format!(" ({})", tabwarden_text::line(&error.message, 200))
                });
                Err(TransferError::RegistryStatus { status, detail })
            }
        }
    }

    /// The `Authorization` that meets the challenge in a 401.
    async fn answer(&mut self, response: &Response) -> Result<HeaderValue, TransferError> {
        let login = Login::of_registry(&self.host)?;
        if let Some(login) = &login {
            let from = login.from.clone();
            self.attempt = Attempt::Login { from };
        }
        let headers = response.headers().get_all(WWW_AUTHENTICATE);
        let bearer = (headers.iter().filter_map(|value| value.to_str().ok()))
            .flat_map(|text| http_auth::parse_challenges(text).unwrap_or_default())
            .find(|challenge| challenge.scheme.eq_ignore_ascii_case("bearer"));
        match (bearer, login) {
            (Some(challenge), login) => self.token(&challenge, login).await,
            (None, Some(login)) => Ok(login.header()),
            (None, None) => Err(self.refusal()),
        }
    }

    async fn token(
        &mut self,
        challenge: &ChallengeRef<'_>,
        mut login: Option<Login>,
    ) -> Result<HeaderValue, TransferError> {
        let parameter = |name: &str| {
            let mut all = challenge.params.iter();
            let (_, value) = all.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
            Some(value.to_unescaped())
        };
        let invalid = || TransferError::NotARegistry("token");
        let mut url = web::onward(&self.root, &parameter("realm").ok_or_else(invalid)?)?;
        let scope = format!("repository:{}:{}", self.repository, self.actions);
        (url.query_pairs_mut().append_pair("scope", &scope))
            .extend_pairs(parameter("service").map(|service| ("service", service)));

        let service = url[Position::BeforeHost..Position::AfterPort].to_owned();
        if login.is_some() && !login::may_share(&self.host, &service) {
            (login, self.attempt) = (None, Attempt::Withheld { service });
        }
        let mut request = Request::new(Method::GET, url);
        request.authorization = login.map(|login| login.header());
        let response = self.accept(self.web.send(&request).await?).await?;
        let body = self.web.read(response, MAX_ANSWER_BYTES).await?;
        let token: Token = serde_json::from_slice(&body).map_err(|_| invalid())?;
        (token
            .token
            .filter(|it| !it.is_empty())
            .or(token.access_token))
        .and_then(|token| login::authorization("Bearer", &token))
        .ok_or_else(invalid)
    }

    fn refusal(&self) -> TransferError {
        let host = self.host.clone();
        match &self.attempt {
            Attempt::Anonymous => TransferError::NoLogin { host },
            Attempt::Withheld { service } => TransferError::LoginWithheld {
                host,
                service: service.clone(),
            },
            Attempt::Login { from } => TransferError::LoginRefused {
                host,
                from: from.clone(),
                access: self.actions.rsplit(',').next().unwrap_or(self.actions),
            },
        }
    }
}

/// A reference has no scheme, so each one that is allowed is tried, the likelier first.
async fn find_root(web: Web, host: &str) -> Result<Url, TransferError> {
    let root = |scheme: &str| {
        Url::parse(&format!("{scheme}://{host}/v2/")).map_err(|_| TransferError::BadReference)
    };
    let (secure, plain) = (root("https")?, root("http")?);
    let probe = async |url: &Url| web.send(&Request::new(Method::GET, url.clone())).await;
    if is_localhost(&plain) {
        // A server that wants TLS hangs up, or answers 400.
        return match probe(&plain).await {
            Ok(response) if response.status() != StatusCode::BAD_REQUEST => Ok(plain),
            Ok(_) | Err(TransferError::Unreachable { .. }) => probe(&secure).await.map(|_| secure),
            Err(error) => Err(error),
        };
    }
    match probe(&secure).await {
        Err(error @ TransferError::Unreachable { .. }) if web.allows_plain => {
            probe(&plain).await.map(|_| plain).map_err(|_| error)
        }
        probed => probed.map(|_| secure),
    }
}
