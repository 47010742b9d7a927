//! When to take a browser from a Selenium Grid, and how long to wait for it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use crate::error::Result;
use crate::instance::{Instance, Plan, start};
use crate::options::Options;
use crate::remote::{Grid, Room};

/// Once each node has a browser of ours, another is taken when all have this many sessions.
pub const SESSIONS_TO_A_BROWSER: usize = 8;
const WAIT_FOR_FIRST: Duration = Duration::from_secs(45);
/// A session that could share a browser does not wait as long for one of its own.
const WAIT_FOR_ANOTHER: Duration = Duration::from_secs(25);

pub async fn first(grid: &Grid, options: &Options, plan: &Plan) -> Result<Arc<Instance>> {
    let room = grid.room(&plan.reserved).await?;
    lease(grid, &room, options, plan, WAIT_FOR_FIRST).await
}

/// A further browser, if that is better than sharing the least busy of `count`, which has
/// `sessions` already.
pub async fn another(
    grid: &Grid,
    options: &Options,
    plan: &Plan,
    (count, sessions): (usize, usize),
) -> Result<Option<Arc<Instance>>> {
    let room = grid.room(&plan.reserved).await?;
    if !room.has_free_slot || (count >= room.nodes && sessions < SESSIONS_TO_A_BROWSER) {
        return Ok(None);
    }
    (lease(grid, &room, options, plan, WAIT_FOR_ANOTHER).await).map(Some)
}

async fn lease(
    grid: &Grid,
    room: &Room,
    options: &Options,
    plan: &Plan,
    limit: Duration,
) -> Result<Arc<Instance>> {
    let (from, options, plan) = (grid.clone(), options.clone(), plan.clone());
    // A browser that comes too late gets no session, and so gives itself back.
    let leasing = tokio::spawn(async move { start::lease(&from, &options, &plan).await });
    let Ok(Ok(outcome)) = timeout(limit, leasing).await else {
        let why = match room {
            Room { nodes: 0, .. } => "No working node offers Chrome: start one",
            Room {
                has_free_slot: false,
                ..
            } => "All of its Chrome slots are taken: try again, or add a node",
            _ => "See the logs of its nodes",
        };
        return Err(grid.failed(&format!(
            "gave no browser in {} seconds. {why}",
            limit.as_secs()
        )));
    };
    outcome
}
