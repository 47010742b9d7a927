//! Reading the console log and the request log.

use std::time::Duration;

use crate::Permit;
use base64::Engine;
use chromiumoxide_cdp::cdp::browser_protocol::network::{
    GetRequestPostDataParams, GetResponseBodyParams,
};
use tabwarden_policy::cap;

use super::Session;
use crate::{Body, ConsoleMessage, Error, Exchange, Recent, Request, RequestState, Result};

const BODY_LIMIT: Duration = Duration::from_secs(5);

impl Session {
    pub fn console_messages(&mut self, _: &Permit<cap::Console>) -> Recent<ConsoleMessage> {
        self.touched = true;
        self.shared.lock().console.recent()
    }

    pub fn clear_console(&mut self, _: &Permit<cap::Console>) {
        self.shared.lock().console.clear();
    }

    pub fn requests(&mut self, permit: &Permit<cap::NetworkRead>) -> Recent<Request> {
        self.touched = true;
        let mut recent = self.shared.lock().traffic.recent();
        recent
            .entries
            .retain(|request| permit.reaches(&request.url));
        recent
    }

    pub async fn request_details(
        &mut self,
        permit: &Permit<cap::NetworkRead>,
        id: u32,
    ) -> Result<Exchange> {
        self.touched = true;
        let (record, masker) = {
            let state = self.shared.lock();
            let record = state
                .traffic
                .get(id)
                .filter(|record| permit.reaches(&record.request.url))
                .cloned();
            (record, state.request_masker.clone())
        };
        let record = record.ok_or_else(|| {
            Error::Invalid(format!(
                "There is no request {id} in the log. List the requests to see their ids."
            ))
        })?;
        let text = |text: &str| {
            if text.is_empty() {
                Body::Empty
            } else {
                Body::Text(masker.mask(text).into())
            }
        };
        let forgotten = || Body::Unavailable("the browser no longer has it".into());

        let request_body = match &record.body {
            Some(body) => text(body),
            None if record.has_body => {
                let sent = record
                    .link
                    .call(GetRequestPostDataParams::new(record.wire_id.clone()));
                tokio::time::timeout(BODY_LIMIT, sent)
                    .await
                    .ok()
                    .and_then(Result::ok)
                    .map_or_else(forgotten, |sent| text(&sent.post_data))
            }
            None => Body::Empty,
        };
        let response_body = match &record.request.state {
            _ if record.redirected || record.request.kind == "websocket" => Body::Empty,
            RequestState::Failed(reason) => Body::Unavailable(reason.clone()),
            state => match tokio::time::timeout(
                BODY_LIMIT,
                record
                    .link
                    .call(GetResponseBodyParams::new(record.wire_id.clone())),
            )
            .await
            {
                Ok(Ok(answer)) if answer.base64_encoded => {
                    let bytes = base64::engine::general_purpose::STANDARD
                        .decode(answer.body)
                        .unwrap_or_default();
                    std::str::from_utf8(&bytes)
                        .ok()
                        .filter(|body| !body.contains('\0'))
                        .map_or(Body::Binary(bytes.len() as u64), text)
                }
                Ok(Ok(answer)) => text(&answer.body),
                _ if *state == RequestState::Pending => {
                    Body::Unavailable("it has not finished, or the page has not read it".into())
                }
                _ => forgotten(),
            },
        };
        Ok(Exchange {
            request: record.request,
            request_headers: record.request_headers,
            request_body,
            response_headers: record.response_headers,
            response_body,
        })
    }
}
