//! Keeps calls in the order in which they arrived.
//!
//! rmcp gives each request a task of its own, and tasks start in any order. So a transport takes
//! a [`Turn`] for each call as it reads it, and the handler waits for that turn before the call
//! joins its session's queue.

use std::{collections::BTreeSet, sync::Arc};

use tokio::sync::watch;

#[derive(Debug, Default)]
struct Queue {
    issued: u64,
    waiting: BTreeSet<u64>,
}

#[derive(Debug, Clone, Default)]
pub struct Order(watch::Sender<Queue>);

impl Order {
    pub fn take_turn(&self) -> Turn {
        let mut number = 0;
        self.0.send_if_modified(|queue| {
            queue.issued += 1;
            number = queue.issued;
            queue.waiting.insert(number);
            false
        });
        Turn(Arc::new(Ticket {
            number,
            order: self.clone(),
        }))
    }
}

#[derive(Debug, Clone)]
pub struct Turn(Arc<Ticket>);

impl Turn {
    /// Waits until every earlier turn has ended.
    pub async fn reached(&self) {
        let Ticket { number, order } = &*self.0;
        _ = order
            .0
            .subscribe()
            .wait_for(|queue| queue.waiting.range(..number).next().is_none())
            .await;
    }

    pub fn end(&self) {
        self.0.leave();
    }
}

#[derive(Debug)]
struct Ticket {
    number: u64,
    order: Order,
}

impl Ticket {
    fn leave(&self) {
        self.order
            .0
            .send_if_modified(|queue| queue.waiting.remove(&self.number));
    }
}

/// A request that rmcp rejects never reaches the handler, and must not hold up the rest.
impl Drop for Ticket {
    fn drop(&mut self) {
        self.leave();
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_dropped_turn_lets_nobody_jump_the_queue() {
        let order = Order::default();
        let (first, second, third) = (order.take_turn(), order.take_turn(), order.take_turn());
        drop(second);
        assert!(third.reached().now_or_never().is_none());
        first.end();
        assert!(third.reached().now_or_never().is_some());
    }
}
