//! `record`: video, HAR, traces and PDF.

use tabwarden_access::changes;
use tabwarden_access::record::{self, Kind, Status};

use crate::bindings::wit::record as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn start(&mut self, kind: wit::Kind, path: String) -> Reply<()> {
        self.import(|access| async move {
            let _watch = changes::watch(&access);
            record::start(&access, from_wit(kind), &path).await
        })
        .await
    }

    async fn recordings(&mut self) -> Reply<Vec<wit::Recording>> {
        self.import(
            |access| async move { Ok(record::list(&access)?.into_iter().map(to_wit).collect()) },
        )
        .await
    }

    async fn end(&mut self, kind: wit::Kind) -> Reply<()> {
        self.import(|access| async move {
            let (kind, _watch) = (from_wit(kind), changes::watch(&access));
            let is_ended = |it: &Status| it.kind == kind && it.is_running;
            if record::list(&access)?.iter().any(is_ended) {
                changes::log(&access, format!("end the {kind} recording"));
            }
            record::end(&access, kind)
        })
        .await
    }

    async fn stop(&mut self, kind: wit::Kind, path: Option<String>) -> Reply<wit::Saved> {
        self.import(|access| async move {
            let _watch = changes::watch(&access);
            let (recording, path) = record::stop(&access, from_wit(kind), path).await?;
            Ok(wit::Saved {
                path,
                bytes: recording.content.data.len() as u64,
                milliseconds: recording.length.as_millis() as u64,
                items: recording.content.items as u64,
                cut_by: recording.cut_by,
                left_out: recording.content.left_out,
            })
        })
        .await
    }

    async fn print(&mut self) -> Reply<Vec<u8>> {
        self.import(|access| async move { record::print(&access).await })
            .await
    }
}

fn from_wit(kind: wit::Kind) -> Kind {
    match kind {
        wit::Kind::Video => Kind::Video,
        wit::Kind::Har => Kind::Har,
        wit::Kind::Trace => Kind::Trace,
    }
}

fn to_wit(status: Status) -> wit::Recording {
    wit::Recording {
        kind: match status.kind {
            Kind::Video => wit::Kind::Video,
            Kind::Har => wit::Kind::Har,
            Kind::Trace => wit::Kind::Trace,
        },
        path: status.path,
        milliseconds: status.length.as_millis() as u64,
        running: status.is_running,
    }
}
