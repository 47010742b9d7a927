//! The network of one test: it answers from the mocks, and keeps each request.

use parking_lot::Mutex;
use tabwarden_browser::routes::MockNetwork;
use tabwarden_policy::is_localhost_to_browser;
use tabwarden_runtime::{HttpRequest, HttpResponse};
use url::Url;

use super::mock::Mock;
use super::scenario::Scenario;

pub struct Network {
    /// Whether the plugin's requests may leave when no mock answers.
    is_open_to_plugin: bool,
    /// The same for the browser's, beyond loopback.
    is_open_to_browser: bool,
    /// Guards the mocks' counts, and the requests.
    state: Mutex<State>,
}

struct State {
    mocks: Vec<Mock>,
    traffic: Traffic,
}

#[derive(Default)]
pub struct Traffic {
    /// In order, whether or not a mock answered.
    pub requests: Vec<HttpRequest>,
    /// The method and URL of each request of a plugin that had nowhere to go.
    pub unanswered: Vec<String>,
    /// The same for the browser, which got a 404.
    pub not_found: Vec<String>,
}

impl Network {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            is_open_to_plugin: scenario.network,
            is_open_to_browser: scenario.network || scenario.mocks.is_empty(),
            state: Mutex::new(State {
                mocks: scenario.mocks.clone(),
                traffic: Traffic::default(),
            }),
        }
    }

    /// What has been sent since this was last asked.
    pub fn take_traffic(&self) -> Traffic {
        std::mem::take(&mut self.state.lock().traffic)
    }

    /// None lets it go to the real network, and an error says why it was not sent.
    pub fn answer_plugin(&self, request: &HttpRequest) -> Option<Result<HttpResponse, String>> {
        let mut state = self.state.lock();
        match state.receive(request.clone()) {
            None if !self.is_open_to_plugin => {
                state.traffic.unanswered.push(name(request));
                Some(Err("no mock of the test answers it".into()))
            }
            response => response.map(Ok),
        }
    }
}

impl MockNetwork for Network {
    fn answers(&self, method: &str, url: &Url) -> bool {
        !self.may_connect(url) || self.state.lock().mock_for(method, url).is_some()
    }

    fn answer(&self, request: HttpRequest) -> Option<HttpResponse> {
        let (may_leave, name) = (self.may_connect(&request.url), name(&request));
        // Browsers request it by themselves, and its absence would show as a console error.
        let is_icon = request.url.path() == "/favicon.ico";
        let mut state = self.state.lock();
        let (status, body) = match state.receive(request) {
            None if may_leave => return None,
            None if is_icon => (204, String::new()),
            None => {
                let body = format!("No mock answers {name}.");
                state.traffic.not_found.push(name);
                (404, body)
            }
            response => return response,
        };
        Some(HttpResponse {
            status,
            headers: vec![("content-type".into(), "text/plain; charset=utf-8".into())],
            body: body.into_bytes(),
        })
    }

    fn may_connect(&self, url: &Url) -> bool {
        self.is_open_to_browser || is_localhost_to_browser(url)
    }
}

impl State {
    fn mock_for(&mut self, method: &str, url: &Url) -> Option<&mut Mock> {
        let mut mocks = self.mocks.iter_mut();
        mocks.find(|mock| mock.times != Some(0) && mock.target.matches(method, url))
    }

    fn receive(&mut self, request: HttpRequest) -> Option<HttpResponse> {
        let response = self.mock_for(&request.method, &request.url).map(|mock| {
            mock.times = mock.times.map(|left| left - 1);
            mock.response.clone()
        });
        self.traffic.requests.push(request);
        response
    }
}

pub fn name(request: &HttpRequest) -> String {
    format!("{} {}", request.method, request.url)
}
