//! How long each phase of a request took.

use serde_json::{Value, json};

use super::log::Entry;

/// The phases in milliseconds, and their sum. The browser counts each from `requestTime`.
pub fn timings(entry: &Entry, timing: &Value) -> (Value, f64) {
    let round = |ms: f64| (ms.max(0.0) * 1000.0).round() / 1000.0;
    let total = (entry.ended_at).map_or(0.0, |end| round((end - entry.sent_at) * 1000.0));
    let Some(began) = timing["requestTime"].as_f64() else {
        return (json!({ "send": 0, "wait": total, "receive": 0 }), total);
    };
    let at = |name: &str| timing[name].as_f64().filter(|ms| *ms >= 0.0);
    let phase = |from, to| Some(round(at(to)? - at(from)?));
    let queued = (began - entry.sent_at) * 1000.0;
    let first = at("dnsStart").or(at("connectStart")).or(at("sendStart"));
    let blocked = round(queued + first.unwrap_or(0.0));
    let (dns, connect) = (
        phase("dnsStart", "dnsEnd"),
        phase("connectStart", "connectEnd"),
    );
    let send = phase("sendStart", "sendEnd").unwrap_or(0.0);
    let answered = at("receiveHeadersEnd").unwrap_or(0.0);
    let wait = round(answered - at("sendEnd").unwrap_or(0.0));
    let receive = round(total - queued - answered);
    let json = json!({
        "blocked": blocked,
        "dns": dns.unwrap_or(-1.0),
        "connect": connect.unwrap_or(-1.0),
        "ssl": phase("sslStart", "sslEnd").unwrap_or(-1.0),
        "send": send,
        "wait": wait,
        "receive": receive,
    });
    let setup = dns.unwrap_or(0.0) + connect.unwrap_or(0.0);
    (json, round(blocked + setup + send + wait + receive))
}
