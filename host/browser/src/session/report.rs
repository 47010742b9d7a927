//! Ends a call, and gathers what happened on the side.

use super::{Session, dialog};
use crate::Report;
use crate::state::{Rank, State, clip};

impl Session {
    /// What [`finish`](Self::finish) would give now.
    pub fn peek_report(&self) -> Report {
        report(&self.shared.lock(), self.touched)
    }

    pub async fn finish(&mut self) -> Report {
        self.last_read = None;
        self.notice_dead_browser();
        if let Some(tab) = self.scripting.take() {
            self.stop_script(tab, std::time::Duration::ZERO).await;
        }
        self.discard_stand_in().await;
        let report = self.shared.update(|state| {
            state.warden = None;
            state.cause.end();
            state.tabs.iter_mut().for_each(|tab| tab.steering = false);
            let report = report(state, self.touched);
            if self.touched {
                state.lost = None;
                state.notes = Default::default();
                state.console.unreported.clear();
                state.console.more_unreported = 0;
                for tab in &mut state.tabs {
                    tab.announced = true;
                    tab.chooser = None;
                }
            }
            self.refs.keep_only(
                &state
                    .tabs
                    .iter()
                    .flat_map(|tab| tab.frames.values())
                    .map(|frame| frame.document)
                    .collect(),
            );
            report
        });
        if self.touched {
            self.keep_session_cookies().await;
        }
        report
    }
}

fn report(state: &State, touched: bool) -> Report {
    if !touched {
        return Report::default();
    }
    let mut notes = state.notes.clone();
    if let Some(lost) = &state.lost {
        notes.add(Rank::Loss, lost.clone());
    }
    for tab in &state.tabs {
        if !tab.announced {
            let url = clip(&state.request_masker.mask(tab.url()), 200);
            notes.add(
                Rank::Tab,
                format!(
                    "A new tab opened: tab {} at {url} (select it with browser_tabs)",
                    tab.id
                ),
            );
        }
        if let Some(sentence) = dialog::sentence(state, tab) {
            notes.add(Rank::Dialog, sentence);
        }
        if tab.chooser.is_some() {
            notes.add(
                Rank::Input,
                "A file chooser opened. Give it files with the upload action on the same element."
                    .into(),
            );
        }
    }
    for download in state.downloads.values() {
        notes.add(
            Rank::Download,
            format!("Still downloading: {}", download.name),
        );
    }
    Report {
        touched,
        notes: notes.render(|text| state.masker.mask(text).into()),
        errors: state.console.unreported.clone(),
        more_errors: state.console.more_unreported,
    }
}
