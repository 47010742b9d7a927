//! Writes a log as HAR 1.2, masked. Names that start with `_` are those that DevTools and Playwright use.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::{Captures, Regex};
use serde_json::{Value, json};
use tabwarden_policy::Masker;
use url::form_urlencoded;

use super::log::{Body, Entry, Headers, Log, MAX_BODY_BYTES, Response};
use super::timings::timings;
use crate::events::Routed;
use crate::recording::redact::{Redactor, Text, each_string, hide_nested_urls};
use crate::recording::source::{Content, Rules, counted};
use crate::view::origin_of;

static URL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:http|ws)s?://[^\s"'`<>\\);,]+"#).expect("it is fixed"));

struct Writer<'a> {
    log: &'a Log,
    rules: &'a dyn Rules,
    redactor: Redactor,
    /// Not even an address of theirs is kept, as an allowed page's link or redirect has it.
    withheld_origins: BTreeSet<String>,
    too_large: usize,
    missing: usize,
    binary: usize,
}

pub fn render(log: &Log, rules: &dyn Rules, masker: Masker) -> Content {
    let mut writer = Writer {
        log,
        rules,
        redactor: Redactor::new(masker),
        withheld_origins: log.withheld_origins.clone(),
        too_large: 0,
        missing: 0,
        binary: 0,
    };
    let mut entries: Vec<_> = log.entries.iter().map(|it| writer.entry(it)).collect();
    let (found, origins) = (writer.redactor.found(), &writer.withheld_origins);
    let hide_url = |url: &Captures<'_>| match origins.contains(&origin_of(&url[0])) {
        true => "[withheld]".to_owned(),
        false => url[0].to_owned(),
    };
    for (json, entry) in entries.iter_mut().zip(&log.entries) {
        each_string(json, &mut |text| {
            if let Cow::Owned(hidden) = found.hide(text) {
                *text = hidden;
            }
            hide_nested_urls(text, rules);
            if !origins.is_empty() {
                *text = URL.replace_all(text, hide_url).into_owned();
            }
        });
        let content = &mut json["response"]["content"];
        if let (Body::Base64(body), "base64") = (&entry.response_body, str_of(&content["encoding"]))
        {
            let bytes = BASE64_STANDARD.decode(body).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            match found.is_in(&text) || writer.redactor.has_secret(&text) {
                true => {
                    writer.binary += 1;
                    content["comment"] =
                        "The body holds a credential that cannot be masked.".into();
                }
                false => content["text"] = body.as_str().into(),
            }
        }
        let url = str_of(&json["request"]["url"]).to_owned();
        let query = url.split_once('?').map_or("", |(_, query)| query);
        json["request"]["queryString"] = (form_urlencoded::parse(query.as_bytes()))
            .map(|(name, value)| json!({ "name": name, "value": value }))
            .collect();
    }
    let creator = json!({ "name": "Tabwarden", "version": env!("CARGO_PKG_VERSION") });
    let mut har = json!({ "log": { "version": "1.2", "creator": creator } });
    har["log"]["entries"] = entries.into();
    let (over, bodies) = (format!("over {} MiB", MAX_BODY_BYTES >> 20), "bodies");
    let left_out = [
        counted(log.withheld, "request", "requests", "of withheld sites"),
        counted(writer.too_large, "body", bodies, &over),
        counted(
            writer.missing,
            "body",
            bodies,
            "that the browser did not have",
        ),
        counted(
            writer.binary,
            "binary body",
            "binary bodies",
            "that could not be masked",
        ),
    ];
    Content {
        data: Arc::new(serde_json::to_vec_pretty(&har).unwrap_or_default()),
        items: log.entries.len(),
        left_out: left_out.into_iter().flatten().collect(),
    }
}

fn str_of(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn header<'a>(headers: &'a Headers, wanted: &str) -> &'a str {
    let mut all = headers.iter();
    let found = all.find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map_or("", |(_, value)| value)
}

impl Writer<'_> {
    fn entry(&mut self, entry: &Entry) -> Value {
        let (unanswered, chain) = (Response::default(), self.log.chains.get(&entry.id));
        let response = entry.response.as_ref().unwrap_or(&unanswered);
        let wire = chain.zip(entry.wire_hop);
        let sent = wire.and_then(|(chain, hop)| chain.sent_headers.get(hop));
        let received = wire.and_then(|(chain, hop)| chain.received_headers.get(hop));
        // What the page got counts, which after a 304 is more than was on the wire.
        let mut received = received.cloned().unwrap_or_default();
        received.retain(|name, _| header(&response.headers, name).is_empty());
        received.extend(response.headers.clone());

        let version = match response.protocol.as_str() {
            "h2" => "HTTP/2.0".into(),
            "h3" => "HTTP/3".into(),
            "" => "HTTP/1.1".into(),
            other => other.to_uppercase(),
        };
        let (timings, time) = timings(entry, &response.timing);
        let started = jiff::Timestamp::from_millisecond((entry.wall_time * 1000.0) as i64);
        let location = header(&received, "location");
        let mut json = json!({
            "startedDateTime": format!("{:.3}", started.unwrap_or_default()),
            "time": time,
            "request": {
                "method": self.redactor.plain(&entry.request.method),
                "url": self.redactor.text(&entry.request.url, Text::Data),
                "httpVersion": version,
                "cookies": [],
                "headers": self.headers(sent.unwrap_or(&entry.request.headers)),
                "queryString": [],
                "headersSize": -1,
                "bodySize": 0,
            },
            "response": {
                // Playwright would replay a status of 0 as a success.
                "status": entry.response.as_ref().map_or(-1, |it| i32::from(it.status)),
                "statusText": self.redactor.plain(&response.status_text),
                "httpVersion": version,
                "cookies": [],
                "headers": self.headers(&received),
                "content": {},
                "redirectURL": self.redactor.text(location, Text::Data),
                "headersSize": -1,
                "bodySize": -1,
                "_transferSize": entry.transfer_size.map_or(-1, |size| size as i64),
            },
            "cache": {},
            "timings": timings,
            "_resourceType": entry.kind,
        });
        json["response"]["content"] = self.content(entry, response);
        self.add_post_data(entry, &mut json["request"]);
        self.add_marks(entry, response, &mut json);
        json
    }

    fn add_marks(&mut self, entry: &Entry, response: &Response, json: &mut Value) {
        if !response.address.is_empty() {
            json["serverIPAddress"] = response.address.as_str().into();
        }
        if response.from_disk_cache {
            json["_fromCache"] = "disk".into();
        }
        if response.from_service_worker {
            json["response"]["_fetchedViaServiceWorker"] = true.into();
        }
        if let Some(failure) = &entry.failure {
            let failure = self.redactor.text(failure, Text::Data);
            json["response"]["_error"] = failure.as_str().into();
            json["response"]["_failureText"] = failure.into();
        } else if entry.response.is_none() {
            json["comment"] = "It had no answer when the recording stopped.".into();
        }
        if let Some(routed) = entry.routed {
            let (how, flag) = match routed {
                Routed::Mocked => ("mocked", "_wasFulfilled"),
                Routed::Delayed => ("delayed", "_wasContinued"),
                Routed::Aborted => ("aborted", "_wasAborted"),
            };
            json[flag] = true.into();
            json["comment"] = format!("A route {how} this request.").into();
        }
        let mut messages = Vec::new();
        for message in &entry.messages {
            let Some(text) = &message.text else {
                self.binary += 1;
                continue;
            };
            messages.push(json!({
                "type": if message.is_sent { "send" } else { "receive" },
                "time": entry.wall_time + message.at - entry.sent_at,
                "opcode": 1,
                "data": self.redactor.text(text, Text::Data),
            }));
        }
        if entry.kind == "websocket" {
            json["_webSocketMessages"] = messages.into();
        }
    }

    fn headers(&mut self, headers: &Headers) -> Value {
        let mut list = Vec::new();
        for (name, values) in headers {
            // The browser joins the values of a repeated header with line breaks.
            for value in values.split('\n') {
                if URL.find(value).is_some_and(|url| url.start() == 0)
                    && self.rules.withholds(value)
                {
                    self.withheld_origins.insert(origin_of(value));
                }
                let value = self.redactor.header(name, value);
                list.push(json!({ "name": self.redactor.plain(name), "value": value }));
            }
        }
        list.into()
    }

    fn add_post_data(&mut self, entry: &Entry, request: &mut Value) {
        if matches!(entry.request_body, Body::Empty) {
            return;
        }
        let mime = header(&entry.request.headers, "content-type");
        let mut data = json!({ "mimeType": self.redactor.plain(mime), "text": "" });
        request["bodySize"] = (-1).into();
        match self.read(&entry.request_body) {
            Ok(Some(text)) => {
                request["bodySize"] = text.len().into();
                data["text"] = self.redactor.text(&text, Text::Data).into();
            }
            Ok(None) => {
                self.binary += 1;
                data["comment"] = "The body is binary.".into();
            }
            Err(why) => data["comment"] = why.into(),
        }
        request["postData"] = data;
    }

    fn content(&mut self, entry: &Entry, response: &Response) -> Value {
        let mime = Some(response.mime_type.as_str()).filter(|mime| !mime.is_empty());
        let mime = self.redactor.plain(mime.unwrap_or("x-unknown"));
        let is_code = ["html", "script", "css", "svg"]
            .iter()
            .any(|it| mime.contains(it));
        let mut content = json!({ "size": entry.size, "mimeType": mime });
        if entry.is_unfinished {
            content["comment"] = "The browser reported no end, and this is what had come.".into();
        }
        match self.read(&entry.response_body) {
            Ok(Some(text)) => {
                let kind = if is_code { Text::Code } else { Text::Data };
                content["size"] = entry.size.max(text.len()).into();
                content["text"] = self.redactor.text(&text, kind).into();
            }
            // Its text follows once every credential is known.
            Ok(None) => content["encoding"] = "base64".into(),
            Err(why) => content["comment"] = why.into(),
        }
        content
    }

    /// A body's text, None if it is binary, or why it is not there.
    fn read<'a>(&mut self, body: &'a Body) -> Result<Option<Cow<'a, str>>, &'static str> {
        match body {
            Body::Empty => Ok(Some("".into())),
            Body::Text(text) => Ok(Some(text.into())),
            Body::Base64(body) => {
                let text = String::from_utf8(BASE64_STANDARD.decode(body).unwrap_or_default());
                Ok(text
                    .ok()
                    .filter(|text| !text.contains('\0'))
                    .map(Cow::Owned))
            }
            Body::TooLarge => {
                self.too_large += 1;
                Err("The body is too large.")
            }
            Body::Missing => {
                self.missing += 1;
                Err("The browser did not have the body.")
            }
        }
    }
}
