//! The tools that record a session and print a page.

mod path;
mod report;

use tabwarden_sdk::record::{self, Kind};
use tabwarden_sdk::{Error, Result, args, files, tool};

const KINDS: [Kind; 3] = [Kind::Video, Kind::Har, Kind::Trace];

#[args]
enum Action {
    Start,
    Stop,
}

#[args]
enum KindArgument {
    Video,
    Har,
    Trace,
}

#[args(omit_empty)]
struct Record {
    action: Action,
    /// Default: start video, stop all
    kind: Option<KindArgument>,
    path: Option<String>,
}

#[args(omit_empty)]
struct Print {
    path: Option<String>,
}

/// Record a video, a HAR or a DevTools trace. Stop saves it in the output folder.
#[tool(needs = [Record, Files], may_use = [Capture, NetworkRead], positional = ["action", "kind", "path"])]
fn browser_record(args: Record) -> Result<String> {
    let path = args.path.as_deref();
    let kind = args.kind.map(|kind| match kind {
        KindArgument::Video => Kind::Video,
        KindArgument::Har => Kind::Har,
        KindArgument::Trace => Kind::Trace,
    });
    let kind = kind.or_else(|| path.and_then(path::kind_of));
    match args.action {
        Action::Start => start(kind.unwrap_or(Kind::Video), path),
        Action::Stop => stop(kind, path),
    }
}

/// Save the page as a PDF in the output folder.
#[tool(needs = [Record, Capture, Files], positional = ["path"])]
fn browser_pdf_save(args: Print) -> Result<String> {
    let path = path::with_extension(args.path.as_deref().unwrap_or("page"), &["pdf"])?;
    let pdf = record::print()?;
    Ok(report::printed(&pdf, &files::write(&path, &pdf)?))
}

fn start(kind: Kind, path: Option<&str>) -> Result<String> {
    let default = if kind == Kind::Trace {
        "trace"
    } else {
        "recording"
    };
    record::start(kind, &path::of(kind, path.unwrap_or(default))?)?;
    Ok(format!("Started the {}.", report::name(kind)))
}

fn stop(kind: Option<Kind>, path: Option<&str>) -> Result<String> {
    let kinds = match kind {
        Some(kind) => vec![kind],
        None => record::recordings()?.iter().map(|each| each.kind).collect(),
    };
    if kinds.is_empty() {
        return Err(Error::invalid(
            "Nothing is being recorded. Start a recording first. Closing the browser saves one by itself.",
        ));
    }
    let paths = kinds
        .iter()
        .map(|kind| path.map(|path| path::of(*kind, path)).transpose());
    let paths = paths.collect::<Result<Vec<_>>>()?;
    kinds.iter().try_for_each(|kind| record::end(*kind))?;
    // One that fails must not keep the others from being saved.
    let (mut lines, mut has_failed) = (Vec::new(), false);
    for (kind, path) in kinds.into_iter().zip(paths) {
        let outcome = record::stop(kind, path.as_deref());
        has_failed |= outcome.is_err();
        lines.push(outcome.map_or_else(|error| error.message, |it| report::saved(kind, &it)));
    }
    match has_failed {
        true => Err(Error::failed(lines.join("\n"))),
        false => Ok(lines.join("\n")),
    }
}

tabwarden_sdk::export!(browser_record, browser_pdf_save);
