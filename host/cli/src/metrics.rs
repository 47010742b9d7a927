//! Counters in Prometheus's text format. They name no key, since `/metrics` asks for none.

use std::{collections::BTreeMap, fmt::Write, time::Duration};

use parking_lot::Mutex;
use tabwarden_runtime::Status;

/// The upper bounds of the histogram, in seconds.
const BUCKETS: [f64; 9] = [0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0, f64::INFINITY];

#[derive(Debug, Default)]
pub struct Metrics(Mutex<Counters>);

#[derive(Debug, Default)]
struct Counters {
    calls: BTreeMap<(String, &'static str), u64>,
    buckets: [u64; BUCKETS.len()],
    seconds: f64,
    refunds: u64,
    rejected: BTreeMap<u16, u64>,
}

/// A name, its help text and its value now.
pub type Gauge = (&'static str, &'static str, usize);

impl Metrics {
    pub fn called(&self, tool: &str, status: Status, took: Duration) {
        // The client made an unknown name up, and could make up any number more.
        let tool = if status == Status::UnknownTool {
            ""
        } else {
            tool
        };
        let mut counters = self.0.lock();
        *counters
            .calls
            .entry((tool.into(), status.name()))
            .or_default() += 1;
        counters.seconds += took.as_secs_f64();
        for (count, bound) in counters.buckets.iter_mut().zip(BUCKETS) {
            *count += u64::from(took.as_secs_f64() <= bound);
        }
    }

    pub fn refunded(&self) {
        self.0.lock().refunds += 1;
    }

    pub fn rejected(&self, http_status: u16) {
        *self.0.lock().rejected.entry(http_status).or_default() += 1;
    }

    pub fn render(&self, gauges: &[Gauge]) -> String {
        let counters = self.0.lock();
        let mut text = String::new();
        let mut family = |name: &str, kind: &str, help: &str, samples: Vec<String>| {
            _ = writeln!(
                text,
                "# HELP tabwarden_{name} {help}\n# TYPE tabwarden_{name} {kind}"
            );
            for sample in samples {
                _ = writeln!(text, "tabwarden_{name}{sample}");
            }
        };
        for (name, help, value) in gauges {
            family(name, "gauge", help, vec![format!(" {value}")]);
        }
        let calls = counters.calls.iter();
        let calls = calls.map(|((tool, outcome), count)| {
            format!("{{tool={tool:?},outcome={outcome:?}}} {count}")
        });
        family(
            "calls_total",
            "counter",
            "Tool calls that have ended.",
            calls.collect(),
        );
        family(
            "refunds_total",
            "counter",
            "Calls refunded because nothing ran.",
            vec![format!(" {}", counters.refunds)],
        );
        let rejected = counters
            .rejected
            .iter()
            .map(|(status, count)| format!("{{status=\"{status}\"}} {count}"));
        family(
            "http_rejected_total",
            "counter",
            "Requests turned away, by HTTP status.",
            rejected.collect(),
        );

        let bucket = |(bound, count): (&f64, &u64)| {
            format!(
                "_bucket{{le=\"{}\"}} {count}",
                bound.to_string().replace("inf", "+Inf")
            )
        };
        let mut times: Vec<_> = BUCKETS.iter().zip(&counters.buckets).map(bucket).collect();
        times.push(format!("_sum {}", counters.seconds));
        times.push(format!("_count {}", counters.buckets[BUCKETS.len() - 1]));
        family(
            "call_duration_seconds",
            "histogram",
            "Time from a call's arrival to its end.",
            times,
        );
        text
    }
}
