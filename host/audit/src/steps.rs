//! What really ran in a call, and what was denied, as the host saw it.

use tabwarden_policy::Refusal;

use tabwarden_text as text;

const MAX_STEPS: usize = 200;

/// It makes a refusal say what ran before it, whatever the plugin claims.
#[derive(Default)]
pub struct StepLog {
    steps: Vec<String>,
    unlisted: usize,
    /// Sent, with no word yet on whether it arrived.
    in_flight: Option<String>,
    /// Input or a script was let through, so the page's requests may be caused by it.
    pub has_acted: bool,
    pub denial: Option<Refusal>,
    /// How many denials the plugin was given. A blocked request's never reaches it.
    pub denials_seen: u32,
}

impl StepLog {
    pub fn begin(&mut self, step: String) {
        self.end_in_doubt();
        self.in_flight = Some(step);
    }

    pub fn end_done(&mut self) {
        if let Some(step) = self.in_flight.take() {
            self.add(&step);
        }
    }

    pub fn end_undone(&mut self) {
        self.in_flight = None;
    }

    pub fn end_in_doubt(&mut self) {
        if let Some(step) = self.in_flight.take() {
            self.add(&format!(
                "{} (started, but not seen to finish)",
                text::line(&step, 120)
            ));
        }
    }

    /// Notes something that has happened. What is in flight caused it, and so goes first.
    pub fn add_effect(&mut self, effect: &str) {
        self.end_done();
        self.add(effect);
    }

    /// Notes something that has happened, unless it is listed. What is in flight stays so.
    pub fn add_once(&mut self, step: &str) {
        if self.steps.len() < MAX_STEPS && !self.steps.iter().any(|it| it == step) {
            self.add(step);
        }
    }

    fn add(&mut self, step: &str) {
        match self.steps.len() {
            ..MAX_STEPS => self.steps.push(text::line(step, 160)),
            _ => self.unlisted += 1,
        }
    }

    /// The first denial is the one that the client is told.
    pub fn deny(&mut self, refusal: &Refusal) {
        self.denial.get_or_insert_with(|| refusal.clone());
    }

    /// Notes that a plugin is given this refusal as an error, which it might swallow.
    pub fn deny_plugin(&mut self, refusal: &Refusal) {
        self.deny(refusal);
        self.denials_seen += 1;
    }

    pub fn steps(&self) -> Vec<String> {
        let rest = (self.unlisted > 0).then(|| format!("and {} more", self.unlisted));
        self.steps.iter().cloned().chain(rest).collect()
    }
}
