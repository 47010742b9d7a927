//! The metrics at `/metrics`. They name no key, since that path needs none.

use std::{fmt, time::Duration};

use prometheus_client::{
    encoding::{EncodeLabelSet, prometheus_text},
    metrics::{counter::Counter, family::Family, gauge::ConstGauge, histogram::Histogram},
    registry::Registry,
};
use tabwarden_runtime::Status;

/// Prometheus's text format 0.0.4, which every scraper reads.
pub const CONTENT_TYPE: &str = prometheus_text::CONTENT_TYPE;

/// The upper bounds of the histogram, in seconds.
const BUCKETS: [f64; 8] = [0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];

#[derive(Debug)]
pub struct Metrics {
    calls: Family<CallLabels, Counter>,
    durations: Histogram,
    refunds: Counter,
    rejected: Family<RejectionLabels, Counter>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct CallLabels {
    tool: String,
    outcome: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RejectionLabels {
    status: u16,
}

/// A name, its help text with no full stop, and its current value.
pub type Gauge = (&'static str, &'static str, usize);

impl Default for Metrics {
    fn default() -> Self {
        Self {
            calls: Family::default(),
            durations: Histogram::new(BUCKETS),
            refunds: Counter::default(),
            rejected: Family::default(),
        }
    }
}

impl Metrics {
    pub fn called(&self, tool: &str, status: Status, took: Duration) {
        // Unknown names come from the client, so there is no limit to their number.
        let tool = if status == Status::UnknownTool {
            ""
        } else {
            tool
        };
        let labels = CallLabels {
            tool: tool.into(),
            outcome: status.name(),
        };
        self.calls.get_or_create(&labels).inc();
        self.durations.observe(took.as_secs_f64());
    }

    pub fn refunded(&self) {
        self.refunds.inc();
    }

    pub fn rejected(&self, status: u16) {
        self.rejected
            .get_or_create(&RejectionLabels { status })
            .inc();
    }

    pub fn render(&self, gauges: &[Gauge]) -> Result<String, fmt::Error> {
        // A clone of a metric shares its value.
        let mut registry = Registry::with_prefix("tabwarden");
        for &(name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        registry.register("calls", "Tool calls that have ended", self.calls.clone());
        registry.register(
            "refunds",
            "Calls refunded because nothing ran",
            self.refunds.clone(),
        );
        registry.register(
            "http_rejected",
            "Requests turned away, by HTTP status",
            self.rejected.clone(),
        );
        registry.register(
            "call_duration_seconds",
            "Time from a call's arrival to its end",
            self.durations.clone(),
        );
        let mut text = String::new();
        prometheus_text::encode(&mut text, &registry)?;
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_labels_and_values_are_as_released() {
        let metrics = Metrics::default();
        metrics.called("click", Status::Done, Duration::from_millis(500));
        metrics.called("made_up", Status::UnknownTool, Duration::from_secs(100));
        metrics.rejected(403);
        let text = metrics.render(&[("sessions", "Open sessions", 2)]).unwrap();
        for expected in [
            "# HELP tabwarden_sessions Open sessions.",
            "tabwarden_sessions 2",
            "# TYPE tabwarden_calls_total counter",
            r#"tabwarden_calls_total{tool="click",outcome="done"} 1"#,
            r#"tabwarden_calls_total{tool="",outcome="unknown-tool"} 1"#,
            "tabwarden_refunds_total 0",
            r#"tabwarden_http_rejected_total{status="403"} 1"#,
            r#"tabwarden_call_duration_seconds_bucket{le="0.005"} 0"#,
            r#"tabwarden_call_duration_seconds_bucket{le="1"} 1"#,
            r#"tabwarden_call_duration_seconds_bucket{le="60"} 1"#,
            r#"tabwarden_call_duration_seconds_bucket{le="+Inf"} 2"#,
            "tabwarden_call_duration_seconds_sum 100.5",
            "tabwarden_call_duration_seconds_count 2",
        ] {
            assert!(
                text.lines().any(|line| line == expected),
                "{expected} in {text}"
            );
        }
    }
}
