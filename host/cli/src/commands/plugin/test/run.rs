//! Runs one test file, and prints how it went.

use std::sync::Arc;

use anyhow::bail;
use serde_json::{Map, Value};
use tabwarden_policy::Masker;
use tabwarden_runtime::{Client, Outcome, Question, Status};
use url::Url;

use super::network::{self, Network, Traffic};
use super::person::Person;
use super::scenario::{SITE, Scenario};
use super::session::{TestSession, Tested};
use super::step;
use crate::commands::plugin::site::Site;
use crate::{local::Local, options::Options};

const MAX_REQUESTS_SHOWN: usize = 20;
const MAX_BODY_CHARS: usize = 500;

/// The first call that was not as expected.
struct Failure {
    place: String,
    mismatches: Vec<String>,
    outcome: Outcome,
    questions: Vec<Question>,
    traffic: Traffic,
}

/// Returns whether it passed.
pub async fn scenario(
    options: &Options,
    plugin: &Tested,
    scenario: &Scenario,
) -> anyhow::Result<bool> {
    let site = Site::serve(scenario.source.folder()).await?;
    let network = Arc::new(Network::new(scenario));
    let origin = site.url.origin().ascii_serialization();
    let session = TestSession::for_scenario(options, plugin, scenario, &origin, &network)?;
    let result = first_failure(&session.local, scenario, &site.url, &network).await;
    session.local.shutdown().await;

    let name = scenario.source.path.file_name().unwrap_or_default();
    let Some(failure) = result? else {
        outln!("ok     {}", name.display());
        return Ok(true);
    };
    outln!("FAILED {}, {}", name.display(), failure.place);
    failure.print(&session.masker);
    Ok(false)
}

pub async fn open(local: &Local, client: Arc<dyn Client>, url: &str) -> Outcome {
    let arguments = Map::from_iter([("url".into(), Value::from(url))]);
    local.call_for(client, "browser_navigate", arguments).await
}

async fn first_failure(
    local: &Local,
    scenario: &Scenario,
    site: &Url,
    network: &Network,
) -> anyhow::Result<Option<Failure>> {
    // What an earlier page lacked may be why a later call fails.
    let mut not_found = Vec::new();
    if let Some(page) = &scenario.page {
        let (url, person) = (site.join(page)?, Arc::new(Person::default()));
        let outcome = open(local, person.clone(), url.as_str()).await;
        if outcome.is_error() {
            bail!("Cannot open {url}: {}", step::text(&outcome));
        }
        let traffic = network.take_traffic();
        let mut mismatches = unanswered(&traffic);
        if !person.asked().is_empty() {
            mismatches.push(
                "The page caused a question. To answer it, open the page with a call to browser_navigate."
                    .into(),
            );
        }
        if !mismatches.is_empty() {
            return Ok(Some(Failure {
                place: format!("opening {page}"),
                mismatches,
                outcome,
                questions: person.asked(),
                traffic,
            }));
        }
        not_found = traffic.not_found;
    }

    let origin = site.origin().ascii_serialization();
    for (index, step) in scenario.calls.iter().enumerate() {
        let person = Arc::new(Person::new(&step.questions));
        let arguments = step.arguments(&|text| text.replace(SITE, &origin));
        let outcome = local.call_for(person.clone(), &step.tool, arguments).await;
        if outcome.status == Status::Cancelled {
            bail!("Interrupted.");
        }
        let mut traffic = network.take_traffic();
        not_found.append(&mut traffic.not_found);
        let mut mismatches = unanswered(&traffic);
        if !step.takes_unanswered_question(&outcome) {
            mismatches.extend(person.mismatches());
        }
        mismatches.extend(step.mismatches(&outcome, &traffic.requests));
        if !mismatches.is_empty() {
            return Ok(Some(Failure {
                place: format!("call {} ({})", index + 1, step.tool),
                mismatches,
                outcome,
                questions: person.asked(),
                traffic: Traffic {
                    not_found,
                    ..traffic
                },
            }));
        }
    }
    Ok(None)
}

fn unanswered(traffic: &Traffic) -> Vec<String> {
    let words = |name| {
        format!("No mock answers {name}. Add a [[mocks]] table for it, or set network = true.")
    };
    Vec::from_iter(traffic.unanswered.first().map(words))
}

impl Failure {
    fn print(&self, masker: &Masker) {
        let indented = |text: &str| {
            let text = masker.mask(text);
            (tabwarden_text::printable(&text).lines()).for_each(|line| outln!("    {line}"));
        };
        let mismatches = self.mismatches.join(" ");
        let mismatches = masker.mask(&mismatches);
        outln!("  {} It returned:", tabwarden_text::printable(&mismatches));
        indented(&step::text(&self.outcome));
        for question in &self.questions {
            outln!("  It asked:");
            indented(&question.to_string());
        }
        let requests = self.traffic.requests.iter().map(|request| {
            // Masked before it is cut, which could leave half of a secret.
            let body = String::from_utf8_lossy(&request.body);
            let body = tabwarden_text::line(&masker.mask(&body), MAX_BODY_CHARS);
            format!("{} {body}", network::name(request))
        });
        for (title, lines) in [
            ("These requests were made:", &Vec::from_iter(requests)),
            (
                "The browser got a 404 for want of a mock:",
                &self.traffic.not_found,
            ),
        ] {
            if !lines.is_empty() {
                outln!("  {title}");
            }
            (lines.iter().take(MAX_REQUESTS_SHOWN)).for_each(|line| indented(line.trim_end()));
            if lines.len() > MAX_REQUESTS_SHOWN {
                outln!("    and {} more", lines.len() - MAX_REQUESTS_SHOWN);
            }
        }
    }
}
