//! `route`: mocking, delaying and failing requests.

use tabwarden_access::route::{self, Answer, Entry, Mock, Rule};
use tabwarden_access::{Result, changes};
use tabwarden_text::clip;

use crate::bindings::wit::route as wit;
use crate::imports::{Imports, Reply};

const MAX_LISTED_CHARS: usize = 200;

impl wit::Host for Imports {
    async fn add(&mut self, rule: wit::Rule) -> Reply<wit::Entry> {
        self.import(|access| async move {
            let _watch = changes::watch(&access);
            let added = route::add(&access, checked(rule)?).await?;
            Ok(shown(&added, |text| access.mask(text)))
        })
        .await
    }

    async fn list_routes(&mut self) -> Reply<Vec<wit::Entry>> {
        self.import(|access| async move {
            let entries = route::list(&access).await?.into_iter();
            Ok(entries
                .map(|it| shown(&it, |text| access.mask(text)))
                .collect())
        })
        .await
    }

    async fn remove(&mut self, ids: Vec<u32>) -> Reply<()> {
        self.import(|access| async move {
            let _watch = changes::watch(&access);
            route::remove(&access, ids).await
        })
        .await
    }
}

fn checked(rule: wit::Rule) -> Result<Rule> {
    let answer = match rule.answer {
        wit::Answer::Mock(it) => Answer::Mock(Mock::new(it.status, it.headers, it.body)?),
        wit::Answer::Abort => Answer::Abort,
        wit::Answer::Forward => Answer::Forward,
    };
    Ok(Rule::new(
        &rule.pattern,
        rule.method.as_deref(),
        answer,
        rule.delay_ms,
    )?)
}

fn shown(entry: &Entry, mask: impl Fn(&str) -> String) -> wit::Entry {
    let (rule, (hits, skipped)) = (&entry.rule, entry.counts());
    let answer = match &rule.answer {
        Answer::Mock(mock) => wit::Answer::Mock(wit::Response {
            status: mock.status(),
            headers: (mock
                .headers()
                .iter()
                .map(|(name, it)| (name.clone(), mask(it))))
            .collect(),
            body: clip(&mask(mock.body()), MAX_LISTED_CHARS),
        }),
        Answer::Abort => wit::Answer::Abort,
        Answer::Forward => wit::Answer::Forward,
    };
    wit::Entry {
        id: entry.id,
        rule: wit::Rule {
            pattern: mask(rule.pattern.text()),
            method: rule.method.clone(),
            answer,
            delay_ms: rule.delay.as_millis() as u32,
        },
        hits,
        skipped,
    }
}
