//! A request that waits for a person, and the one question for several of them.

use super::policy::Policy;
use super::verdict::Decision;
use crate::approval::Question;
use crate::config::Config;
use crate::learn::allowing_rule;
use crate::masker::Masker;
use crate::origin::Origin;
use crate::refusal::{Cause, Held, Leak, Refusal, Rule, Unapproved};
use crate::request::{Request, RequestKind, show};
use crate::zone::{Mode, Zone};

/// It leaves only with a person's approval, and needs no force.
#[derive(Debug, Clone)]
pub struct Hold {
    rule: Rule,
    held: Held,
    /// Its method and URL.
    summary: String,
    kind: Option<RequestKind>,
}

impl Hold {
    pub(super) fn write(config: &Config, request: &Request, rule: Rule) -> Self {
        let kind = RequestKind::of(request);
        let mut rules = config.requests.iter();
        let nearest = rules.position(|rule| rule.misses_only_by_fields(request, config.version));
        let fix = allowing_rule(&kind).map(|fix| match nearest.map(Rule::Request) {
            Some(nearest) => {
                format!("{nearest} allows this path, but not with these fields. {fix}")
            }
            None => fix,
        });
        Self {
            held: Held::Write(fix),
            summary: request.summary(""),
            // A rule that says `confirm` means every time.
            kind: Some(kind).filter(|_| !request.is_message() && !rule.is_request_rule()),
            rule,
        }
    }

    /// For a request under a rule that says `confirm`, which no earlier approval may cover.
    pub fn confirmed(request: &Request, rule: Rule) -> Self {
        let fix = format!("An operator can change the mode \"confirm\" in the policy ({rule}).");
        Self {
            rule,
            held: Held::Write(Some(fix)),
            summary: request.summary(""),
            kind: None,
        }
    }

    pub fn leak(request: &Request, leak: Leak) -> Self {
        Self {
            rule: Rule::SitePrivate(leak.site),
            held: Held::Leak(leak),
            summary: request.summary(""),
            kind: None,
        }
    }

    /// What a person can choose to remember, if anything.
    pub fn kind(&self) -> Option<&RequestKind> {
        self.kind.as_ref()
    }

    pub fn is_leak(&self) -> bool {
        matches!(self.held, Held::Leak(_))
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// `is_remembered` says that the approval was given for an earlier request of its kind.
    pub fn approved(&self, is_remembered: bool) -> Decision {
        let remembered = is_remembered.then(|| "a person chose to remember its kind".into());
        Decision {
            capability: None,
            zone: Zone::Red,
            mode: Mode::Confirm,
            rule: self.rule.clone(),
            evidence: remembered.or_else(|| self.evidence()),
            approved: true,
        }
    }

    pub fn refusal(&self, why: Unapproved) -> Refusal {
        let zone = match why {
            Unapproved::Denied => Zone::Black,
            _ => Zone::Red,
        };
        let (request, held) = (self.summary.clone(), self.held.clone());
        Refusal::new(
            zone,
            self.rule.clone(),
            Cause::NotSent { request, why, held },
        )
    }

    fn evidence(&self) -> Option<String> {
        match &self.held {
            Held::Leak(leak) => Some(leak.to_string()),
            Held::Write(_) => None,
        }
    }

    /// `action` says what caused the requests, on the page at `page_url`.
    pub fn question(
        holds: &[(&Self, &Request)],
        (tool, page_url, action): (&str, &str, &str),
        policy: &Policy,
        masker: &Masker,
    ) -> Question {
        let (mut requests, mut kinds) = (Vec::<(Vec<String>, usize)>::new(), Vec::new());
        for (hold, request) in holds {
            let lines = show::request(request, masker);
            // Typing sends a message for each key, and one line each is enough.
            let run = (requests.last_mut().map(|(run, _)| run))
                .filter(|run| request.is_message() && lines.len() == 2 && run[0] == lines[0]);
            if let Some(run) = run {
                run.extend(lines.into_iter().skip(1));
            } else if let Some((_, count)) = requests.iter_mut().find(|(same, _)| *same == lines) {
                *count += 1;
            } else {
                requests.push((lines, 1));
            }
            let kind = hold.kind.clone().map(|mut kind| {
                kind.mask(|text| masker.mask(text).into_owned());
                show::kind(&kind)
            });
            kinds.extend(kind.filter(|kind| !kinds.contains(kind)));
        }
        let counted = |(mut lines, count): (Vec<String>, usize)| {
            if count > 1 {
                lines[0] += &format!(" ({count} times)");
            }
            lines.join("\n")
        };
        Question {
            tool: tool.into(),
            origin: Origin::parse(page_url).map_or("about:blank".into(), |it| it.to_string()),
            action: masker.mask(action).into_owned(),
            zone: Zone::Red,
            evidence: holds.iter().find_map(|(hold, _)| hold.evidence()),
            requests: requests.into_iter().map(counted).collect(),
            kinds,
            approves_by_default: policy.version() == 1,
        }
    }
}
