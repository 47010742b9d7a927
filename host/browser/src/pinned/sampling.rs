//! Samples a frame's running code for a while, to find the functions that take its time.

use std::collections::HashMap;
use std::iter::successors;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Deserialize;
use tabwarden_cdp::profiler::{
    DisableParams, EnableParams, SetSamplingIntervalParams, StartParams, StopParams,
};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::functions::Function;
use super::places::{Place, Scripts};
use crate::error::Result;
use crate::events::{Event, Subscriber};
use crate::page::{Frame, PAGE_TIMEOUT};

const MAX_DURATION: Duration = Duration::from_secs(120);
const INTERVAL_MICROSECONDS: i64 = 2000;
const MAX_STACKS: usize = 20;
const MAX_DEPTH: usize = 12;

pub struct Sample {
    pub ms: f64,
    /// The innermost function first.
    pub stack: Vec<Place>,
}

/// Guards the session's one run.
#[derive(Default)]
struct Sampling(Mutex<Option<Run>>);

struct Run {
    frame: String,
    /// Dropping it ends the run.
    end: oneshot::Sender<()>,
    profile: JoinHandle<Option<Profile>>,
}

#[derive(Deserialize)]
struct Stopped {
    profile: Profile,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Profile {
    nodes: Vec<Node>,
    samples: Vec<u32>,
    /// In microseconds.
    time_deltas: Vec<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    id: u32,
    call_frame: Function,
    children: Vec<u32>,
}

impl Subscriber for Sampling {
    fn on_event(&self, event: &Event) {
        if matches!(event, Event::Closed) {
            self.0.lock().take();
        }
    }
}

pub async fn start_sampling(frame: &Frame) -> Result<()> {
    let link = frame.world(PAGE_TIMEOUT).await?.link;
    let sampling = frame.tab.pages.subscriber::<Sampling>();
    let earlier = sampling.0.lock().take();
    if let Some(earlier) = earlier {
        finish(earlier).await;
    }
    link.fire(EnableParams {});
    link.fire(SetSamplingIntervalParams::new(INTERVAL_MICROSECONDS));
    let starting = link.run(StartParams {});
    let (end, ended) = oneshot::channel();
    let profile = tokio::spawn(async move {
        let _ = timeout(MAX_DURATION, ended).await;
        let stopping = link.ask::<Stopped, _>(StopParams {});
        link.fire(DisableParams {});
        Some(timeout(PAGE_TIMEOUT, stopping).await.ok()?.ok()?.profile)
    });
    *sampling.0.lock() = Some(Run {
        frame: frame.id.clone(),
        end,
        profile,
    });
    frame.tab.wait(PAGE_TIMEOUT, starting).await
}

/// The busiest stacks first. None if this frame was not being sampled.
pub async fn stop_sampling(frame: &Frame) -> Result<Option<Vec<Sample>>> {
    frame.admit()?;
    let sampling = frame.tab.pages.subscriber::<Sampling>();
    let run = sampling.0.lock().take_if(|run| run.frame == frame.id);
    let Some(run) = run else {
        return Ok(None);
    };
    let Some(profile) = finish(run).await else {
        return Ok(None);
    };
    let mut scripts = Scripts::of(frame).await?;
    let mut places: HashMap<&Function, Option<Place>> = HashMap::new();
    let mut samples = Vec::new();
    for (functions, ms) in busiest(&profile, &scripts) {
        let mut stack = Vec::new();
        for function in functions {
            if !places.contains_key(function) {
                places.insert(function, scripts.place_of(function).await);
            }
            stack.extend(places[function].clone());
        }
        samples.push(Sample { ms, stack });
    }
    frame.admit()?;
    Ok(Some(samples))
}

async fn finish(Run { end, profile, .. }: Run) -> Option<Profile> {
    drop(end);
    profile.await.ok()?
}

/// A profile is of the whole process, so only the functions of the frame's own scripts are kept.
fn busiest<'a>(profile: &'a Profile, scripts: &Scripts) -> Vec<(Vec<&'a Function>, f64)> {
    let nodes: HashMap<u32, &Node> = profile.nodes.iter().map(|node| (node.id, node)).collect();
    let parents: HashMap<u32, &Node> = (profile.nodes.iter())
        .flat_map(|node| node.children.iter().map(move |child| (*child, node)))
        .collect();
    let mut by_node: HashMap<u32, f64> = HashMap::new();
    for (id, microseconds) in profile.samples.iter().zip(&profile.time_deltas) {
        *by_node.entry(*id).or_default() += microseconds / 1000.0;
    }
    let mut by_stack: HashMap<Vec<&Function>, f64> = HashMap::new();
    for (id, ms) in by_node {
        let path = successors(nodes.get(&id), |node| parents.get(&node.id));
        let own = (path.map(|node| &node.call_frame)).filter(|function| scripts.has(function));
        *by_stack.entry(own.take(MAX_DEPTH).collect()).or_default() += ms;
    }
    let mut stacks = Vec::from_iter(by_stack);
    stacks.retain(|(stack, _)| !stack.is_empty());
    stacks.sort_by(|a, b| b.1.total_cmp(&a.1));
    stacks.truncate(MAX_STACKS);
    stacks
}
