//! What tells a person which control a question is about.

use serde::Deserialize;
use tabwarden_text::clip;

use super::text::plain;
use crate::quote::quoted;

/// Under the limit of [`quoted`], which would drop a long run of Chinese or Thai whole.
const MAX_CHARS: usize = 150;

/// The text on and around a control, with a line for each block. The gate does not judge it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Summary {
    text: String,
    /// Its table row, list item or card.
    row: String,
    /// The accessible name of its dialog.
    dialog_title: String,
    dialog_text: String,
    /// The address of its link.
    href: String,
    form_action: String,
    form_method: String,
}

/// A row may hold a clock, so what is around a control does not make it another one.
impl PartialEq for Summary {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Summary {
    pub fn mask(&mut self, mask: impl Fn(&str) -> String) {
        for text in [
            &mut self.text,
            &mut self.row,
            &mut self.dialog_title,
            &mut self.dialog_text,
        ] {
            *text = mask(text);
        }
    }

    /// By the names that a plugin's guard knows them by. Some may be empty.
    pub fn facts(&self) -> [(&'static str, &str); 7] {
        [
            ("text", &self.text),
            ("row", &self.row),
            ("dialog-title", &self.dialog_title),
            ("dialog-text", &self.dialog_text),
            ("href", &self.href),
            ("form-action", &self.form_action),
            ("form-method", &self.form_method),
        ]
    }

    /// `name` is what the question already calls the control.
    pub fn lines(&self, name: &str) -> Vec<String> {
        let comparable = |text: &str| plain(text).to_lowercase();
        let differs = comparable(&self.text) != comparable(name);
        let title = self.dialog_title.trim();
        let body = (self.dialog_text.lines()).filter(|line| comparable(line) != comparable(title));
        let title = clip(title, MAX_CHARS / 2);
        [
            line("Text", self.text.lines().filter(|_| differs)),
            line(
                "Row",
                self.row.lines().filter(|_| self.row != self.dialog_text),
            ),
            line("Dialog", title.lines().chain(body)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

fn line<'a>(label: &str, blocks: impl Iterator<Item = &'a str>) -> Option<String> {
    let blocks: Vec<_> = blocks.filter(|block| !block.trim().is_empty()).collect();
    let text = clip(&blocks.join(" | "), MAX_CHARS);
    (!text.is_empty()).then(|| format!("{label}: {}", quoted(&text)))
}
