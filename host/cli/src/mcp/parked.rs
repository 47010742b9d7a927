//! Calls that wait between an `input_required` result and its retry.
//!
//! The call stays alive here, so a retry resumes it and no step runs twice. The `requestState`
//! that the client holds is 256 random bits with no meaning: there is nothing in it to alter, it
//! names a call of this key only, and the first retry uses it up.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde_json::Value;
use tabwarden_runtime::{Answer, Question};
use tokio::{sync::oneshot, time::Instant};

use super::call::{PendingQuestion, Request, RunningCall};
use crate::limits::MAX_OPEN_CALLS;

/// How long a call is kept past its deadline, so that a late retry learns what it did.
const RETRY_GRACE_PERIOD: Duration = Duration::from_secs(600);

pub struct ParkedCall {
    pub running: RunningCall,
    pub question: Question,
    /// `None` once the question is withdrawn.
    pub reply: Option<oneshot::Sender<Answer>>,
    pub deadline: Instant,
    request: Request,
}

pub struct Parked {
    /// Guards the parked calls, by their `requestState`.
    calls: Arc<Mutex<HashMap<String, ParkedCall>>>,
    approval_timeout: Duration,
}

impl Parked {
    pub fn new(approval_timeout: Duration) -> Self {
        Self {
            calls: Arc::default(),
            approval_timeout,
        }
    }

    /// Returns the state that resumes the call.
    pub fn park(
        &self,
        request: Request,
        running: RunningCall,
        asking: PendingQuestion,
    ) -> Result<String, getrandom::Error> {
        let mut random = [0; 32];
        getrandom::fill(&mut random)?;
        let state = hex::encode(random);
        let deadline = Instant::now() + self.approval_timeout;
        let PendingQuestion { question, reply } = asking;
        let mut calls = self.calls.lock();
        if calls.len() >= MAX_OPEN_CALLS
            && let Some(oldest) = calls
                .iter()
                .min_by_key(|(_, call)| call.deadline)
                .map(|(state, _)| state.clone())
        {
            calls.remove(&oldest);
        }
        calls.insert(
            state.clone(),
            ParkedCall {
                running,
                question,
                reply: Some(reply),
                deadline,
                request,
            },
        );

        let (calls, expired) = (Arc::downgrade(&self.calls), state.clone());
        tokio::spawn(async move {
            tokio::time::sleep_until(deadline + RETRY_GRACE_PERIOD).await;
            calls
                .upgrade()
                .and_then(|calls| calls.lock().remove(&expired));
        });
        Ok(state)
    }

    /// Takes the call that `state` names, if the retry is that same call.
    pub fn resume(&self, state: &str, request: &Request) -> Option<ParkedCall> {
        let mut calls = self.calls.lock();
        calls
            .get(state)
            .filter(|waiting| waiting.request == *request)?;
        calls.remove(state)
    }

    /// Withdraws the questions of the session that `request` is for.
    ///
    /// A parked call holds its session, and a client need never retry. Without this, each later
    /// call would wait for an answer that may not come.
    pub fn withdraw_questions(&self, request: &Request) {
        for waiting in self.calls.lock().values_mut() {
            if token(&waiting.request) == token(request)
                && let Some(reply) = waiting.reply.take()
            {
                _ = reply.send(Answer::Unavailable(Some(
                    "another call in this session came before the answer".into(),
                )));
            }
        }
    }
}

fn token(request: &Request) -> Option<&str> {
    request
        .arguments
        .get("_browserToken")
        .and_then(Value::as_str)
        .filter(|token| !token.is_empty())
}
