//! The performance audit, from what the browser has kept of the page's load and use.

mod loading;
mod main_thread;

use serde::Deserialize;
use tabwarden_sdk::pinned::Script;
use tabwarden_sdk::text::count;
use tabwarden_sdk::{Result, pinned_script, script};

use self::loading::Loading;
use self::main_thread::MainThread;
use crate::documents::{self, Audited};
use crate::naming::time;
use crate::report::Report;

const SCRIPT: Script = Script::new(script!("bundles/performance.js"));

/// The limits of "good" and of "needs improvement" for the Core Web Vitals. A finding's weight is
/// its figure over the first.
const LCP_MS: [f64; 2] = [2500.0, 4000.0];
const CLS: [f64; 2] = [0.1, 0.25];
const INP_MS: [f64; 2] = [200.0, 500.0];

#[derive(Deserialize)]
struct Found {
    origin: String,
    #[serde(flatten)]
    loading: Loading,
    #[serde(flatten)]
    main_thread: MainThread,
}

pub fn audit() -> Result<Report> {
    let Audited { documents, notes } = documents::audit::<Found>(SCRIPT)?;
    let mut report = Report::new(notes);
    let mut to_sample = None;
    for document in &documents {
        loading::add_findings(&mut report, document);
        let was_sampled = main_thread::add_samples(&mut report, document)?;
        let is_vague = main_thread::add_findings(&mut report, document)?;
        if is_vague && !was_sampled {
            to_sample.get_or_insert(document.frame.as_deref());
        }
    }
    if let Some(frame) = to_sample {
        pinned_script::start_sampling(frame)?;
        let advice = "To see inside it, repeat the slow step within 2 minutes and audit again.";
        report.notes.push(advice.into());
    }

    let main = &documents[0];
    let lcp = match &main.found.loading.lcp {
        Some(lcp) => {
            let element = lcp.at.as_ref().filter(|_| lcp.ms <= LCP_MS[0]);
            let element = element.map(|at| format!(" ({})", main.names.of(at)));
            let (figure, rating) = (time(lcp.ms), rating(lcp.ms, LCP_MS));
            format!("{figure}{rating}{}", element.unwrap_or_default())
        }
        None => "not measured".into(),
    };
    let cls = main.found.loading.cls;
    let threads = || documents.iter().map(|it| &it.found.main_thread);
    let inp = match threads().filter_map(|it| it.inp).reduce(f64::max) {
        Some(ms) => format!("{}{}", time(ms), rating(ms, INP_MS)),
        // The browser keeps no quicker interaction.
        None if threads().any(|it| it.had_input) => "under 104 ms".into(),
        None => "needs a click or a key".into(),
    };
    let rated = rating(cls, CLS);
    report.headline = format!("Performance: LCP {lcp}, CLS {cls:.2}{rated}, INP {inp}.");
    if report.is_clean() {
        report.headline += &match main.found.loading.blocking_count {
            0 => " No long tasks or render-blocking requests.".into(),
            quick => format!(
                " No long tasks; {}.",
                count(quick, "quick render-blocking request")
            ),
        };
    }
    Ok(report)
}

fn rating(figure: f64, [good, poor]: [f64; 2]) -> &'static str {
    match figure {
        _ if figure > poor => " (poor)",
        _ if figure > good => " (needs work)",
        _ => "",
    }
}
