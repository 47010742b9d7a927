//! Running a script in the page's own world.

use std::time::Duration;

use serde_json::Value;
use tabwarden_access::{Element, Error, Evaluated, Frame, Result, RunningScript, Tab, Thrown};
use tabwarden_cdp::runtime::{CallFunctionOnParams, EvaluateParams};
use tokio::time::Instant;

use super::on_element;

const SERIALIZE: &str = include_str!("../../bundles/page_eval.js");

/// The script's value as JSON, or what it threw.
type Completion = std::result::Result<String, Thrown>;

pub async fn run(
    tab: &Tab,
    element: Option<&Element>,
    source: &str,
    timeout: Duration,
) -> Result<Completion> {
    let frame = element.map_or_else(|| tab.main_frame(), |it| Ok(it.frame.clone()))?;
    frame.call::<()>("beginAction", [(); 0]).await?;
    tab.begin_action();
    let mut running = tab.running_script();
    let command = match element {
        Some(element) => {
            running.move_to(&frame);
            on_element::command(element, &running, source).await?
        }
        None => EvaluateParams::new(source),
    };
    let outcome = evaluate(&frame, command, timeout).await;
    if let Err(Error::Timeout(_)) = outcome {
        return Err(running.time_out(timeout).await);
    }
    running.finished();
    match outcome {
        Ok(completion) => {
            tab.settle(Some(&frame)).await;
            Ok(completion)
        }
        Err(Error::DialogOpen(sentence)) => Err(Error::DialogOpen(format!(
            "The script is still running. {sentence}"
        ))),
        Err(_) if tab.has_crashed() => Err(Error::Failed(
            "The script was sent, and the tab crashed before it gave a value. It may have run."
                .into(),
        )),
        Err(Error::NotReady(_)) => {
            tab.settle(None).await;
            Err(Error::Failed(
                "The script ran, and the page was replaced before it gave a value.".into(),
            ))
        }
        Err(error) => Err(error),
    }
}

async fn evaluate(frame: &Frame, command: EvaluateParams, timeout: Duration) -> Result<Completion> {
    let started = Instant::now();
    let evaluate = EvaluateParams {
        object_group: Some(RunningScript::OBJECT_GROUP.into()),
        repl_mode: Some(true),
        await_promise: Some(true),
        allow_unsafe_eval_blocked_by_csp: Some(true),
        generate_preview: Some(true),
        user_gesture: Some(true),
        ..command
    };
    let Evaluated {
        result,
        exception_details,
    } = frame.send(timeout, evaluate).await?;
    if let Some(thrown) = exception_details {
        return Ok(Err(thrown));
    }
    let object = match (&result.object_id, &result.unserializable_value) {
        _ if result.r#type == "symbol" => {
            return Ok(Ok(Value::from(result.description).to_string()));
        }
        (Some(object), _) => object.clone(),
        (None, Some(text)) if text == "-0" => return Ok(Ok("0".into())),
        (None, Some(text)) => return Ok(Ok(Value::from(text.as_str()).to_string())),
        (None, None) => return Ok(Ok(result.value.to_string())),
    };
    let serialize = CallFunctionOnParams {
        object_id: Some(object.into()),
        arguments: Some(result.into_argument().into_iter().collect()),
        await_promise: Some(true),
        generate_preview: Some(true),
        ..CallFunctionOnParams::new(SERIALIZE)
    };
    // The script may have waited for a person, which does not count against its time.
    let left = timeout
        .saturating_sub(started.elapsed())
        .max(timeout.min(Duration::from_secs(1)));
    let serialized: Evaluated = frame.send(left, serialize).await?;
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
