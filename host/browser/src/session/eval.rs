//! Running a script in the page's own world.

use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{
    CallFunctionOnParams, EvaluateParams, ReleaseObjectGroupParams,
};
use serde_json::Value;
use tabwarden_policy::cap::PageEval;

use super::Session;
use super::remote_value::{Evaluated, RemoteValue, Thrown};
use super::script::{ANSWER_LIMIT, handle};
use crate::cdp::{CdpError, Link};
use crate::state::clip;
use crate::{Completion, Error, Exception, Result};

const SERIALIZE: &str = include_str!(concat!(env!("OUT_DIR"), "/serialize.js"));
const GROUP: &str = "evaluate";

impl Session {
    pub async fn syntax_error(
        &mut self,
        _: &Permit<PageEval>,
        source: &str,
    ) -> Result<Option<Exception>> {
        let tab = self.tab().await?;
        // The whole text is parsed before the throw ends it, and the engine
        // refuses even the declarations that would be hoisted above that.
        let check = EvaluateParams {
            repl_mode: Some(true),
            throw_on_side_effect: Some(true),
            silent: Some(true),
            ..EvaluateParams::new(format!("throw 0;{source}"))
        };
        let checked: Evaluated = self
            .answer(tab, ANSWER_LIMIT, self.link(tab)?.ask(check))
            .await?;
        let is_syntax = |thrown: &Thrown| {
            thrown
                .exception
                .as_ref()
                .is_some_and(|error| error.class_name == "SyntaxError")
        };
        Ok(checked
            .exception_details
            .filter(is_syntax)
            .map(|thrown| self.exception(&thrown)))
    }

    pub async fn run_script(
        &mut self,
        permit: &Permit<PageEval>,
        source: &str,
        limit: Duration,
    ) -> Result<Completion> {
        let tab = self.tab().await?;
        let (link, place) = (self.link(tab)?, self.main_place(tab)?);
        self.script::<()>(&place, "beginAction", [(); 0]).await?;
        self.require_reach(permit, &place)?;
        self.begin_action();
        self.scripting = Some(tab);
        let outcome = self.answer(tab, limit, evaluate(&link, source)).await;
        self.scripting = None;
        link.fire(ReleaseObjectGroupParams::new(GROUP));
        let completion = match outcome {
            Ok(Ok(json)) => Completion::Value(self.masker().mask(&json).into_owned()),
            Ok(Err(thrown)) => Completion::Thrown(self.exception(&thrown)),
            Err(Error::Timeout(_)) => return Err(self.stop_script(tab, limit).await),
            Err(Error::DialogOpen(sentence)) => {
                return Err(Error::DialogOpen(format!(
                    "The script is still running. {sentence}"
                )));
            }
            Err(Error::NotReady(_)) => {
                self.settle(None).await;
                return Err(Error::Failed(
                    "The script ran, and the page was replaced before it gave a value.".into(),
                ));
            }
            Err(error) => return Err(error),
        };
        self.settle(Some(&place)).await;
        Ok(completion)
    }

    pub(super) async fn stop_script(&self, tab: u32, limit: Duration) -> Error {
        let link = self.link(tab);
        let is_idle = match link {
            Ok(link) => self
                .answer(
                    tab,
                    Duration::from_millis(500),
                    link.run(EvaluateParams::new("0")),
                )
                .await
                .is_ok(),
            Err(error) => return error,
        };
        let is_usable = is_idle || self.interrupt(tab).await;
        if let Some(tab) = self.shared.lock().tab(tab) {
            tab.stuck = !is_usable;
        }
        let what = match (is_idle, is_usable) {
            (true, _) => "its promise had not settled, and the wait for it was stopped",
            (_, true) => "it was stopped",
            _ => "it could not be stopped. Navigate to recover the tab",
        };
        Error::Timeout(format!(
            "The script timed out after {} s: {what}.",
            limit.as_secs_f32()
        ))
    }

    fn exception(&self, thrown: &Thrown) -> Exception {
        // An error's own stack names the line even when it came through a promise.
        let stack = thrown
            .exception
            .as_ref()
            .and_then(|error| error.description.as_deref())
            .unwrap_or_default();
        let in_stack = stack
            .split("<anonymous>:")
            .nth(1)
            .and_then(|place| place.split(':').next()?.parse().ok());
        let line = in_stack.unwrap_or_else(|| u32::try_from(thrown.line_number + 1).unwrap_or(0));
        Exception {
            message: clip(&self.masker().mask(&thrown.message()), 4000),
            line,
        }
    }
}

async fn evaluate(link: &Link, source: &str) -> Result<Result<String, Thrown>, CdpError> {
    let evaluated: Evaluated = link
        .ask(EvaluateParams {
            object_group: Some(GROUP.into()),
            repl_mode: Some(true),
            await_promise: Some(true),
            allow_unsafe_eval_blocked_by_csp: Some(true),
            generate_preview: Some(true),
            user_gesture: Some(true),
            ..EvaluateParams::new(source)
        })
        .await?;
    let RemoteValue {
        value,
        unserializable_value,
        object_id,
        r#type,
        description,
        ..
    } = evaluated.result;
    if let Some(thrown) = evaluated.exception_details {
        return Ok(Err(thrown));
    }
    let object = match (object_id, unserializable_value) {
        _ if r#type == "symbol" => return Ok(Ok(Value::from(description).to_string())),
        (Some(object), _) => object,
        (None, Some(text)) => {
            return Ok(Ok(if text == "-0" {
                "0".into()
            } else {
                Value::from(text).to_string()
            }));
        }
        (None, None) => return Ok(Ok(value.to_string())),
    };
    let serialized: Evaluated = link
        .ask(CallFunctionOnParams {
            object_id: Some(object.clone().into()),
            arguments: Some(vec![handle(object)]),
            await_promise: Some(true),
            generate_preview: Some(true),
            ..CallFunctionOnParams::new(SERIALIZE)
        })
        .await?;
    Ok(
        match (serialized.exception_details, serialized.result.value) {
            (Some(mut thrown), _) => {
                thrown.line_number = -1;
                Err(thrown)
            }
            (None, Value::String(json)) => Ok(json),
            (None, other) => Ok(other.to_string()),
        },
    )
}
