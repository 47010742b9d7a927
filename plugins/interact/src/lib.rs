//! Tools that click, type, drag and wait.

mod choice;
mod find;
mod keyboard;
mod pointer;
mod scroll;
mod shortcuts;
mod step;
mod toggle;
mod wait;

use tabwarden_sdk::state::{self, After, Snapshot};
use tabwarden_sdk::{Error, Result, args, host, tool};

use step::{Action, Plan, Step};

/// More steps than this could not each have a line in the result.
const MAX_STEPS: usize = 100;

#[args]
struct Interact {
    #[serde(flatten)]
    step: Step,
    /// Several actions in one call, in order. Stops at the first failure
    steps: Option<Vec<Step>>,
}

/// Act on the page with real input, and return what changed. The target is one of ref, role+name, label, text, placeholder,
/// testId or css (substring, any case). Waits until it is ready. press, type, paste and scroll need none. Use steps for a whole form.
#[tool(needs = [Input, PageRead], may_use = [RiskyInput, Files], positional = ["action"])]
fn browser_interact(args: Interact) -> Result<String> {
    let outer = args.step.without_unused();
    let steps = args
        .steps
        .map(|steps| Vec::from_iter(steps.into_iter().map(Step::without_unused)));
    let is_unused = |steps: &Vec<Step>| {
        outer.action.is_some()
            && steps
                .iter()
                .all(|step| step.action.is_none() && step.is_bare())
    };
    let Some(steps) = steps.filter(|steps| !is_unused(steps)) else {
        return perform(&outer.plan(None)?, outer.snapshot.unwrap_or_default());
    };
    // A client that must send every argument has no empty word for `action`, so one that could
    // do nothing by itself is ignored.
    if !outer.is_bare() || matches!(outer.action, Some(Action::Paste | Action::Scroll)) {
        return Err(Error::invalid(
            "With `steps`, only `timeout` and `snapshot` go beside it. Move `action` and the rest into a step.",
        ));
    }
    if !(1..=MAX_STEPS).contains(&steps.len()) {
        return Err(Error::invalid(format!(
            "`steps` takes 1 to {MAX_STEPS} actions, not {}.",
            steps.len()
        )));
    }
    let plan = |(at, step): (usize, &Step)| {
        step.plan(outer.timeout).map_err(|error| {
            Error::invalid(format!(
                "Step {} is not valid, so nothing ran. {error}",
                at + 1
            ))
        })
    };
    let plans = steps
        .iter()
        .enumerate()
        .map(plan)
        .collect::<Result<Vec<_>>>()?;
    perform_all(
        &plans,
        outer
            .snapshot
            .or(steps.iter().rev().find_map(|step| step.snapshot))
            .unwrap_or_default(),
    )
}

fn perform(plan: &Plan, snapshot: Snapshot) -> Result<String> {
    Ok(state::report(&plan.run()?, plan.after(), snapshot))
}

fn perform_all(plans: &[Plan], snapshot: Snapshot) -> Result<String> {
    let mut lines = Vec::new();
    for (number, plan) in (1..).zip(plans) {
        host::progress(&format!("Step {number} of {}", plans.len()));
        let error = match plan.run() {
            Ok(done) => {
                lines.push(format!("{number}. {done}"));
                continue;
            }
            Err(error) => error,
        };
        let rest = if number < plans.len() {
            ", and the later ones were not tried"
        } else {
            ""
        };
        let failure = format!("Step {number} of {} failed{rest}. {error}", plans.len());
        if lines.is_empty() {
            return Err(Error::failed(failure));
        }
        let done = format!("{failure}\nDone before it:\n{}", lines.join("\n"));
        return Err(Error::failed(state::report(&done, After::Action, snapshot)));
    }
    Ok(state::report(
        &lines.join("\n"),
        plans.last().map_or(After::Action, Plan::after),
        snapshot,
    ))
}

tabwarden_sdk::export!(
    browser_interact,
    shortcuts::click,
    shortcuts::press_key,
    shortcuts::type_text,
    shortcuts::drag,
    shortcuts::browser_dialog,
    wait::browser_wait,
    wait::_wait,
    find::_find,
);
