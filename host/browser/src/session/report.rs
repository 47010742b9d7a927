//! What happened on the side since the last result.

use crate::events::Event;
use crate::http::HttpNotes;
use crate::notes::{Line, NextStep, Note, Notes, Rank};
use crate::page::{Pages, PagesState};
use crate::view::Sites;

const MAX_DIALOG_CHARS: usize = 280;

/// What a call has done with the browser.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Usage {
    #[default]
    Unused,
    Used,
    /// It has closed every tab, and opened none since.
    Closed,
}

#[derive(Default)]
pub struct Report {
    pub usage: Usage,
    /// Most important first. Those about the browser are there only if the call used it.
    pub notes: Vec<Note>,
}

/// Ends a call. What the report holds is not reported again.
pub fn take(pages: &Pages, usage: Usage) -> Report {
    let mut unanswered = Vec::new();
    let (report, tabs, documents) = pages.update(|state| {
        state.cause.end();
        state.crashed.clear();
        let report = gather_with(pages.subscriber::<HttpNotes>().take(), pages, state, usage);
        if usage == Usage::Used {
            unanswered = state.writes.take_all();
            state.lost = None;
            state.notes = Default::default();
            state.tabs.iter_mut().for_each(|tab| tab.announced = true);
        }
        let frames = state.tabs.iter().flat_map(|tab| tab.frames.values());
        let documents = frames.map(|frame| frame.document).collect();
        (
            report,
            state.tabs.iter().map(|tab| tab.id).collect(),
            documents,
        )
    });
    for sent in unanswered {
        sent.hooks.sent(&sent.write.outgoing, None);
    }
    pages.refs.lock().keep_only(&documents);
    pages.emit(&Event::CallEnded { tabs });
    report
}

pub fn gather(pages: &Pages, state: &PagesState, usage: Usage) -> Report {
    gather_with(pages.subscriber::<HttpNotes>().peek(), pages, state, usage)
}

fn gather_with(of_host: Notes, pages: &Pages, state: &PagesState, usage: Usage) -> Report {
    let mut all = of_host.into_sorted();
    if usage != Usage::Used {
        return Report { usage, notes: all };
    }
    let (mut notes, masker) = (state.notes.clone(), &pages.masker);
    if let Some(lost) = state.lost.clone() {
        notes.add(Rank::Loss, lost.with_advice());
    }
    for tab in &state.tabs {
        if !tab.announced {
            let line = Line::new(format!("A new tab opened: tab {} at ", tab.id));
            let opener = tab.opener_site.clone().unwrap_or_else(|| tab.site());
            notes.push(Note {
                next_step: Some(NextStep::SelectTab),
                ..Note::new(Rank::Tab, line.address(masker, tab.url(), &opener))
            });
        }
        if let Some(dialog) = &tab.dialog {
            let place = match state.current == Some(tab.id) {
                true => String::new(),
                false => format!(" in tab {}", tab.id),
            };
            let message = match dialog.kind.as_str() {
                "beforeunload" => "Leave this page? Changes may not be saved.",
                _ => &dialog.message,
            };
            let message = masker.text(Sites::of([&dialog.site]), message, MAX_DIALOG_CHARS);
            let line = Line::new(format!("A dialog is open{place}: {} ", dialog.kind))
                .page_or(message.quoted(), "(the policy withholds its site)")
                .words(".");
            notes.push(Note {
                next_step: Some(NextStep::AnswerDialog),
                ..Note::new(Rank::Dialog, line)
            });
        }
    }
    (state.writes.notes(masker)).for_each(|note| notes.push(note));
    crate::page::settle::standing_notes(state, masker)
        .into_iter()
        .for_each(|note| notes.push(note));
    for pending in state.downloads.values().filter(|it| it.refusal.is_none()) {
        notes.add(
            Rank::Download,
            Line::new("Still downloading: ").download(masker, &pending.download),
        );
    }
    if let Some(line) = state.emulator.closing_line(pages.viewport) {
        notes.add(Rank::Setting, line);
    }
    for note in pages
        .subscribers()
        .iter()
        .flat_map(|subscriber| subscriber.notes())
    {
        notes.push(note);
    }
    all.extend(notes.into_sorted());
    all.sort_by_key(|note| note.rank);
    Report { usage, notes: all }
}
