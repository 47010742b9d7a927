//! What the session's pages have reported about input.

use parking_lot::{Mutex, MutexGuard};
use tabwarden_access::{Event, Line, NodeId, Note, Rank, Sealed, Subscriber};

/// Guards all that is known about input. It is never held across an `await`.
#[derive(Default)]
pub struct InputState(Mutex<Reports>);

#[derive(Default)]
pub struct Reports {
    /// What the page script's guard saw of the input in flight, with the tab.
    pub acks: Vec<(u32, InputAck)>,
    /// The input behind a file chooser that has opened in this call.
    pub chooser: Option<NodeId>,
    /// What the running HTML drag carries, and the text that was selected as it began.
    pub drag_data: Option<Sealed>,
    pub dragged_selection: Option<Sealed>,
    /// What pages of this session copied. The browser's own clipboard is
    /// shared between sessions, so it is never pasted.
    pub clipboard: Option<Sealed>,
    /// A line for this call's result.
    pub remark: Option<String>,
    /// The last document that was seen to take pointer input.
    pub pointed_at: u64,
    /// The password field that was last typed into, by document and id, with all that it was sent.
    pub typed_password: Option<((u64, u32), String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputAck {
    /// The pointer is over the element.
    Over,
    /// The press, the key, the text or the drop reached the element that was judged.
    Reached,
    /// It was about to reach something else, and was stopped.
    Stopped,
}

impl InputState {
    pub fn lock(&self) -> MutexGuard<'_, Reports> {
        self.0.lock()
    }
}

impl Subscriber for InputState {
    fn on_event(&self, event: &Event) {
        match event {
            Event::PageMessage { tab, kind, value } => match kind.as_str() {
                "over" => self.lock().acks.push((*tab, InputAck::Over)),
                "reached" => self.lock().acks.push((*tab, InputAck::Reached)),
                "stopped" => self.lock().acks.push((*tab, InputAck::Stopped)),
                "copied" => self.lock().clipboard = Some(value.clone()),
                "dragged" => self.lock().dragged_selection = Some(value.clone()),
                _ => {}
            },
            Event::FileChooser { input } => self.lock().chooser = Some(input.clone()),
            Event::DragStarted { data } => self.lock().drag_data = Some(data.clone()),
            Event::CallEnded { .. } => {
                let mut reports = self.lock();
                reports.chooser = None;
                reports.remark = None;
                reports.acks.clear();
            }
            Event::Closed => *self.lock() = Reports::default(),
            _ => {}
        }
    }

    fn notes(&self) -> Vec<Note> {
        let line =
            "A file chooser opened. Give it files with the upload action on the same element.";
        let reports = self.lock();
        let chooser = reports.chooser.as_ref().map(|_| line);
        (chooser.into_iter().chain(reports.remark.as_deref()))
            .map(|line| Note::new(Rank::Input, Line::new(line)))
            .collect()
    }
}
