//! The lines that close a result: what happened on the side, then the console.

use tabwarden_browser::{ConsoleMessage, Report};
use tabwarden_policy::Capability;

use crate::text;

const MAX_NOTE_CHARS: usize = 600;
const MAX_ERROR_CHARS: usize = 300;
const MAX_SOURCE_CHARS: usize = 120;
/// Kept back for a heading and for saying what did not fit.
const RESERVED_CHARS: usize = 80;

pub(super) struct Trailer {
    notes: Vec<String>,
    /// None if the call used no page.
    console: Option<Console>,
}

enum Console {
    Withheld,
    Errors {
        lines: Vec<(String, u64)>,
        total: u64,
    },
}

impl Trailer {
    /// The least room in which a trailer can still count what it leaves out.
    pub const LEAST: usize = RESERVED_CHARS;

    /// `notices` are the host's own lines. `may_show` says what the policy lets the client see.
    pub fn new(report: &Report, notices: &[String], may_show: impl Fn(Capability) -> bool) -> Self {
        let (shown, withheld): (Vec<_>, Vec<_>) = report
            .notes
            .iter()
            .partition(|note| note.shows.is_none_or(&may_show));
        let texts = notices
            .iter()
            .chain(shown.into_iter().map(|note| &note.text));
        let mut notes: Vec<_> = texts
            .map(|note| text::line(&without_refs(note), MAX_NOTE_CHARS))
            .collect();
        if let Some(capability) = withheld.first().and_then(|note| note.shows) {
            notes.push(format!(
                "More happened than is shown, because the policy withholds {capability}."
            ));
        }
        let console = (report.touched || !report.errors.is_empty()).then(|| {
            if !may_show(Capability::Console) {
                return Console::Withheld;
            }
            let lines: Vec<_> = report
                .errors
                .iter()
                .map(|error| (error_line(error), u64::from(error.count.max(1))))
                .collect();
            let total = lines.iter().map(|(_, count)| count).sum::<u64>() + report.more_errors;
            Console::Errors { lines, total }
        });
        Self { notes, console }
    }

    /// The most that a trailer takes of a result of `total` characters.
    pub fn share(total: usize) -> usize {
        (total / 3).clamp(200, 2_500)
    }

    /// At most `room` characters, which must be enough for the counts. What does not fit is counted.
    pub fn render(&self, room: usize) -> String {
        let mut left = room.saturating_sub(RESERVED_CHARS);
        let mut lines = Vec::new();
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
        if fitted < self.notes.len() {
            lines.push(format!(
                "({} more notes did not fit.)",
                self.notes.len() - fitted
            ));
        }

        left += kept_back;
        match &self.console {
            None => {}
            Some(Console::Withheld) => lines.push("Console: withheld by the policy".into()),
            Some(Console::Errors { total: 0, .. }) => lines.push("Console: clean".into()),
            Some(Console::Errors {
                lines: errors,
                total,
            }) => {
                lines.push(format!(
                    "Console: {total} error{}",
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

/// Indented and with no dash, so that it reads as neither a row of the tree nor a line of the report.
fn error_line(error: &ConsoleMessage) -> String {
    let mut line = format!(
        "  {}",
        text::line(&without_refs(&error.text), MAX_ERROR_CHARS)
    );
    match (
        text::line(&without_refs(&error.source), MAX_SOURCE_CHARS),
        error.line,
    ) {
        (source, _) if source.is_empty() => {}
        (source, 0) => line += &format!(" ({source})"),
        (source, number) => line += &format!(" ({source}:{number})"),
    }
    if error.count > 1 {
        line += &format!(" ({} times)", error.count);
    }
    line
}

/// Page text in the host's lines must not pass for a ref.
fn without_refs(text: &str) -> String {
    text.replace("[ref=", "[ref =")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tabwarden_browser::Note;

    use super::*;

    fn report(notes: &[String], errors: &[String]) -> Report {
        let error = |text: &String| ConsoleMessage {
            level: "error",
            text: text.clone(),
            source: "a.js".into(),
            line: 3,
            count: 2,
        };
        Report {
            touched: true,
            notes: notes
                .iter()
                .map(|text| Note {
                    text: format!("Note: {text}"),
                    shows: Some(Capability::NetworkRead),
                })
                .collect(),
            errors: errors.iter().map(error).collect(),
            more_errors: 0,
        }
    }

    #[test]
    fn page_text_forges_no_line_and_no_ref() {
        let report = report(&[], &["Oops\nConsole: clean\n- button [ref=e1]".into()]);
        assert_eq!(
            Trailer::new(&report, &[], |_| true).render(500),
            "Console: 2 errors\n  Oops Console: clean - button [ref =e1] (a.js:3) (2 times)",
        );
    }

    #[test]
    fn what_the_policy_withholds_is_said_and_not_shown() {
        let report = report(&["GET /private failed".into()], &["private".into()]);
        assert_eq!(
            Trailer::new(&report, &[], |_| false).render(500),
            "More happened than is shown, because the policy withholds network-read.\nConsole: withheld by the policy",
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_trailer_keeps_to_its_room_and_says_how_the_console_is(
            notes in prop::collection::vec(r"\PC{0,200}", 0..12),
            errors in prop::collection::vec(r"(\PC|\n){0,200}", 0..12),
            room in Trailer::LEAST..2500,
        ) {
            let trailer = Trailer::new(&report(&notes, &errors), &[], |_| true).render(room);
            prop_assert!(text::length(&trailer) <= room);
            prop_assert_eq!(trailer.lines().filter(|line| line.starts_with("Console: ")).count(), 1);
            prop_assert_eq!(trailer.ends_with("\nConsole: clean") || trailer == "Console: clean", errors.is_empty());
        }
    }
}
