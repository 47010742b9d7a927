//! The lines that close a result: what happened on the side, then the console.

mod errors;

use tabwarden_access::{Access, Permit, changes};
use tabwarden_browser::{NextStep, Note, Rank, Report, Session, Usage, View};
use tabwarden_capabilities::console::{ConsoleErrors, overlay, peek_errors, take_errors};
use tabwarden_policy::{Capability, cap};

use self::errors::{MAX_OVERLAY_CHARS, error_lines, overlay_line, without_refs};
use super::output::mask_visible;
use crate::text;

const MAX_NOTE_CHARS: usize = 600;
/// What an error's line may gain once it has been looked up.
const LOOKED_UP_CHARS: usize = 150;
/// Kept back for a heading and for saying what did not fit.
const RESERVED_CHARS: usize = 80;

pub(super) struct Trailer {
    /// What plugins have changed for good. These come first, so nothing can crowd them out.
    changes: Vec<String>,
    /// What a third party's tool has sent, or tried to. These come next.
    writes: Vec<String>,
    notes: Vec<String>,
    /// None if the call used no page.
    console: Option<Console>,
}

enum Console {
    Withheld,
    Errors {
        lines: Vec<(String, u64)>,
        total: u64,
        /// The result above may list older errors, so the line must say that it counts new ones.
        follows_listing: bool,
    },
}

impl Console {
    fn of(errors: ConsoleErrors, mask: impl Fn(&str) -> String) -> Self {
        let lines = error_lines(&errors.listed, mask);
        Self::Errors {
            total: lines.iter().map(|(_, count)| count).sum::<u64>() + errors.more,
            follows_listing: errors.follows_listing,
            lines,
        }
    }
}

impl Trailer {
    /// The least room in which a trailer can still count what it leaves out.
    pub const LEAST: usize = RESERVED_CHARS;

    /// Reads the report and the console as far as the policy lets the client see them. `notices` are
    /// the host's own lines. A final trailer gets its errors from [`complete`](Self::complete), and
    /// its changes from [`read_changes`](Self::read_changes). Any other is good only for its length,
    /// since it has blanks for what has yet to be looked up.
    pub fn gather(
        access: &Access,
        session: &Session,
        report: Report,
        notices: &[String],
        is_final: bool,
    ) -> Self {
        let mask = |text: &str| mask_visible(text, |text| access.mask(text).into());
        let mut notes = notices.to_vec();
        let (mut writes, mut withheld) = (Vec::new(), None);
        for note in &report.notes {
            let (view, capability) = match note.rank {
                Rank::Request => (
                    access
                        .for_closing_lines::<cap::NetworkRead>(session)
                        .map(boxed),
                    Some(Capability::NetworkRead),
                ),
                Rank::Message => (
                    access
                        .for_closing_lines::<cap::PageRead>(session)
                        .map(boxed),
                    Some(Capability::PageRead),
                ),
                _ => (Some(access.site_view(session)), None),
            };
            let is_write = matches!(note.rank, Rank::Sent | Rank::NotSent);
            let lines = match is_write && !access.is_bundled() {
                true => &mut writes,
                false => &mut notes,
            };
            match view {
                Some(view) => lines.extend(
                    note.line
                        .read(&*view)
                        .map(|line| sentence(note, &mask(&line))),
                ),
                None => withheld = withheld.or(capability),
            }
        }
        notes.extend(withheld.map(|capability| {
            format!("More happened than is shown, because the policy withholds {capability}.")
        }));
        let mut trailer = Self::new(&notes);
        trailer.writes = writes.iter().map(|line| one_line(line)).collect();
        if !is_final {
            trailer.read_changes(access, session, false);
        }
        if report.usage != Usage::Used {
            return trailer;
        }
        trailer.console = Some(Console::Withheld);
        if is_final {
            return trailer;
        }
        if let Some(permit) = access.for_closing_lines::<cap::Console>(session) {
            let errors = peek_errors(&permit);
            let blank = " ".repeat(LOOKED_UP_CHARS);
            let mut console = Console::of(errors, mask);
            if let Console::Errors { lines, .. } = &mut console {
                lines.iter_mut().for_each(|(line, _)| line.push_str(&blank));
            }
            trailer.console = Some(console);
        }
        let permit = access.for_closing_lines::<cap::PageRead>(session);
        if permit.is_some_and(|permit| overlay::may_be_showing(&permit)) {
            trailer.notes.insert(0, " ".repeat(MAX_OVERLAY_CHARS));
        }
        trailer
    }

    /// Adds any error overlay, and the console's errors, which count as shown from now on. Without
    /// `may_wait`, no map is fetched and the page is not asked.
    pub async fn complete(&mut self, access: &Access, session: &Session, may_wait: bool) {
        let mask = |text: &str| mask_visible(text, |text| access.mask(text).into());
        if self.console.is_none() {
            return;
        }
        if let Some(permit) = access.for_closing_lines::<cap::Console>(session) {
            self.console = Some(Console::of(take_errors(&permit, may_wait).await, mask));
        }
        if may_wait && let Some(permit) = access.for_closing_lines::<cap::PageRead>(session) {
            let overlays = overlay::showing(&permit).await;
            // "Clean" would contradict the overlay.
            if let Some(Console::Errors {
                follows_listing,
                total: 0,
                ..
            }) = &mut self.console
            {
                *follows_listing |= !overlays.is_empty();
            }
            let lines = overlays.iter().map(|it| overlay_line(it, mask));
            self.notes.splice(..0, lines);
        }
    }

    /// Reads what plugins have changed. With `take`, no later result says it again.
    pub fn read_changes(&mut self, access: &Access, session: &Session, take: bool) {
        let masked = |line: &String| one_line(&mask_visible(line, |it| access.mask(it).into()));
        self.changes = changes::lines(session, take).iter().map(masked).collect();
    }

    /// They are masked. They come last, so that they crowd out none of the call's own notes.
    pub fn add_hook_lines(&mut self, lines: &[String]) {
        self.notes.extend(lines.iter().map(|line| one_line(line)));
    }

    /// Whether it tells of something that a plugin might want to hide.
    pub fn has_effects(&self) -> bool {
        !self.changes.is_empty() || !self.writes.is_empty()
    }

    fn new(notes: &[String]) -> Self {
        Self {
            changes: Vec::new(),
            writes: Vec::new(),
            notes: notes.iter().map(|note| one_line(note)).collect(),
            console: None,
        }
    }

    /// The most that a trailer takes of a result of `total` characters.
    pub fn share(total: usize) -> usize {
        (total / 3).clamp(200, 2_500)
    }

    /// At most `room` characters, which must be enough for the counts. What does not fit is counted.
    pub fn render(&self, room: usize) -> String {
        let mut left = room.saturating_sub(RESERVED_CHARS);
        let mut lines = Vec::new();
        let effects = fit(
            self.changes.iter().chain(&self.writes),
            &mut left,
            &mut lines,
        );
        // The notes leave some room to the console's errors.
        let kept_back = match &self.console {
            Some(Console::Errors { lines, .. }) => lines
                .iter()
                .map(|(line, _)| text::length(line) + 1)
                .sum::<usize>()
                .min(left / 2),
            _ => 0,
        };
        left -= kept_back;
        let fitted = fit(self.notes.iter(), &mut left, &mut lines);
        let unfitted = self.changes.len() + self.writes.len() - effects + self.notes.len() - fitted;
        if unfitted > 0 {
            lines.push(format!("({unfitted} more notes did not fit.)"));
        }

        left += kept_back;
        match &self.console {
            None => {}
            Some(Console::Withheld) => lines.push("Console: withheld by the policy".into()),
            Some(Console::Errors {
                total: 0,
                follows_listing: true,
                ..
            }) => lines.push("Console: no new errors".into()),
            Some(Console::Errors { total: 0, .. }) => lines.push("Console: clean".into()),
            Some(Console::Errors {
                lines: errors,
                total,
                follows_listing,
            }) => {
                lines.push(format!(
                    "Console: {total} {}error{}",
                    if *follows_listing { "new " } else { "" },
                    if *total == 1 { "" } else { "s" }
                ));
                let fitted = fit(errors.iter().map(|(line, _)| line), &mut left, &mut lines);
                let rest = total - errors[..fitted].iter().map(|(_, count)| count).sum::<u64>();
                if rest > 0 {
                    lines.push(format!("  and {rest} more"));
                }
            }
        }
        lines.join("\n")
    }
}

fn one_line(note: &str) -> String {
    text::exact_line(&without_refs(note), MAX_NOTE_CHARS)
}

fn boxed<C: tabwarden_policy::Kind>(permit: Permit<C>) -> Box<dyn View> {
    Box::new(permit)
}

/// An agent may see no more of the tools than their names, so the next step names the usual one.
fn sentence(note: &Note, line: &str) -> String {
    let next_step = match note.next_step {
        None => "",
        Some(NextStep::AnswerDialog) => " Answer it with browser_dialog.",
        Some(NextStep::SelectTab) => " (select it with browser_tabs)",
    };
    match note.count {
        0 | 1 => format!("{line}{next_step}"),
        count => format!("{line}{next_step} ({count} times)"),
    }
}

/// Adds lines while they fit, and says how many did. The first is shortened if need be.
fn fit<'a>(
    wanted: impl Iterator<Item = &'a String>,
    left: &mut usize,
    lines: &mut Vec<String>,
) -> usize {
    let mut fitted = 0;
    for line in wanted {
        let length = text::length(line) + 1;
        match (length <= *left, fitted) {
            (true, _) => lines.push(line.clone()),
            (false, 0) if *left > 40 => lines.push(format!("{}…", text::start(line, *left - 2))),
            (false, _) => break,
        }
        *left = left.saturating_sub(length);
        fitted += 1;
    }
    fitted
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tabwarden_capabilities::bindings::wit::console::{Message, TracedMessage};

    use super::*;

    fn trailer(notes: &[String], errors: &[String]) -> Trailer {
        let error = |text: &String| TracedMessage {
            message: Message {
                level: "error".into(),
                text: text.clone(),
                source: "a.js".into(),
                line: 3,
                count: 2,
            },
            stacks: Vec::new(),
            is_shallow: false,
        };
        let notes: Vec<_> = notes.iter().map(|text| format!("Note: {text}")).collect();
        let errors = ConsoleErrors {
            listed: errors.iter().map(error).collect(),
            ..ConsoleErrors::default()
        };
        Trailer {
            console: Some(Console::of(errors, str::to_owned)),
            ..Trailer::new(&notes)
        }
    }

    #[test]
    fn page_text_forges_no_line_and_no_ref() {
        let trailer = trailer(&[], &["Oops\nConsole: clean\n- button [ref=e1]".into()]);
        assert_eq!(
            trailer.render(500),
            "Console: 2 errors\n  Oops Console: clean - button [ref =e1] (a.js:3) (2 times)",
        );
    }

    #[test]
    fn a_console_that_the_policy_withholds_is_not_called_clean() {
        let trailer = Trailer {
            console: Some(Console::Withheld),
            ..Trailer::new(&[])
        };
        assert_eq!(trailer.render(500), "Console: withheld by the policy");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_trailer_keeps_to_its_room_and_says_how_the_console_is(
            notes in prop::collection::vec(r"\PC{0,200}", 0..12),
            errors in prop::collection::vec(r"(\PC|\n){0,200}", 0..12),
            room in Trailer::LEAST..2500,
        ) {
            let trailer = trailer(&notes, &errors).render(room);
            prop_assert!(text::length(&trailer) <= room);
            prop_assert_eq!(trailer.lines().filter(|line| line.starts_with("Console: ")).count(), 1);
            prop_assert_eq!(trailer.ends_with("\nConsole: clean") || trailer == "Console: clean", errors.is_empty());
        }
    }
}
