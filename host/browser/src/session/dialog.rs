//! `alert`, `confirm`, `prompt` and `beforeunload`.

use chromiumoxide_cdp::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use secrecy::ExposeSecret;
use tabwarden_policy::{Gesture, Subject};

use super::Session;
use crate::state::{Loading, State, Tab, clip};
use crate::{Action, Attempt, Dialog, Error, Receiver, Result};

/// A tab shares its thread with its opener and its pop-ups, so their dialogs block it too.
fn blocker(state: &State, id: u32) -> Option<&Tab> {
    let opener = state.tabs.iter().find(|tab| tab.id == id)?.opener;
    let related = state
        .tabs
        .iter()
        .filter(|tab| tab.id == id || tab.opener == Some(id) || Some(tab.id) == opener);
    related
        .filter(|tab| tab.dialog.is_some())
        .min_by_key(|tab| tab.id != id)
}

pub fn blocking(state: &State, tab: u32) -> Option<Error> {
    // The result's closing lines say what the dialog asks.
    blocker(state, tab).map(|_| Error::DialogOpen("The page is blocked by a dialog.".into()))
}

pub fn sentence(state: &State, tab: &Tab) -> Option<String> {
    let Dialog { kind, message } = tab.dialog.as_ref()?;
    let message = if kind == "beforeunload" {
        "Leave this page? Changes may not be saved."
    } else {
        message
    };
    let place = if state.current == Some(tab.id) {
        String::new()
    } else {
        format!(" in tab {}", tab.id)
    };
    let message = serde_json::Value::from(clip(&state.masker.mask(message), 280));
    Some(format!(
        "A dialog is open{place}: {kind} {message}. Answer it with browser_dialog."
    ))
}

impl Session {
    pub async fn answer_dialog(&mut self, accept: bool, text: Option<&str>) -> Result<Dialog> {
        let current = self.tab().await?;
        let open = |state: &State| {
            let tab = blocker(state, current)
                .or_else(|| state.tabs.iter().find(|tab| tab.dialog.is_some()))?;
            Some((tab.id, tab.dialog.clone()?, tab.dialog_url.clone()))
        };
        let (tab, Dialog { kind, message }, url) =
            open(&self.shared.lock()).ok_or_else(|| Error::Invalid("No dialog is open.".into()))?;
        let place = self.main_place(tab)?;
        let url = if url.starts_with("http") {
            url
        } else {
            self.policy_url(&place)
        };
        let revealed = text
            .map(|text| self.reveal(text, &url, false))
            .transpose()?;

        let shown = self.masker().mask(&message).into_owned();
        let subject = Subject::Dialog {
            kind: kind.clone(),
            message: shown.clone(),
            accept,
        };
        let receiver = Receiver {
            gesture: Gesture::Click,
            url,
            subject,
            element: None,
            tab,
            frames: Vec::new(),
        };
        let attempt = Attempt {
            action: Action::Dialog {
                accept,
                text: text.map(String::from),
            },
            receiver,
            destination: None,
        };
        let input = self.permit_input(attempt, &place).await?;
        if open(&self.shared.lock())
            .is_none_or(|(now, dialog, _)| now != tab || dialog.message != message)
        {
            return Err(Error::Failed(
                "The dialog went away before it was answered.".into(),
            ));
        }

        let prompt_text = match revealed {
            Some(text) => Some(text.expose_secret().to_owned()),
            None => self
                .shared
                .lock()
                .tab(tab)
                .map(|tab| tab.dialog_default.clone()),
        };
        input
            .link
            .run(HandleJavaScriptDialogParams {
                accept,
                prompt_text,
            })
            .await?;
        input.delivered();
        if let Some(main) = self
            .shared
            .lock()
            .frame(tab, &place.frame)
            .filter(|main| kind == "beforeunload" && (!accept || main.loading == Loading::Idle))
        {
            main.loading = if accept {
                Loading::Requested(tokio::time::Instant::now())
            } else {
                Loading::Idle
            };
        }
        self.settle(Some(&place)).await;
        Ok(Dialog {
            kind,
            message: shown,
        })
    }
}
