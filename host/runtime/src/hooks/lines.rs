//! The lines about hooks that the next result has. The host starts each with the hook's name.

use parking_lot::Mutex;

use crate::text;

/// Of each of the two kinds, in one result.
const MAX_LINES: usize = 6;
const MAX_LINE_CHARS: usize = 560;
/// What a line of steps needs besides them and the hook's name.
const OWN_WORDS_CHARS: usize = 60;

/// Guards what hooks did, and then all else, which must not crowd that out.
#[derive(Default)]
pub(super) struct Lines(Mutex<[Counted; 2]>);

#[derive(Default)]
struct Counted {
    lines: Vec<(String, u64)>,
    more: u64,
}

impl Lines {
    /// What the host saw a hook do, masked. The steps that do not fit on the line are counted.
    pub fn did(&self, hook: &str, steps: &[String]) {
        let mut room = MAX_LINE_CHARS.saturating_sub(text::length(hook) + OWN_WORDS_CHARS);
        let fits = |step: &&String| {
            let left = room.checked_sub(text::length(step) + 2);
            left.inspect(|left| room = *left).is_some()
        };
        let mut listed = Vec::from_iter(steps.iter().take_while(fits).cloned());
        let more = steps.len() - listed.len();
        listed.extend((more > 0).then(|| format!("and {more} more, which the audit log has")));
        let steps = listed.join("; ");
        self.0.lock()[0].add(&format!("Hook {hook} did: {steps}"));
    }

    /// The host's words about a hook, such as why it gave no answer. They are masked.
    pub fn remark(&self, hook: &str, clause: &str) {
        self.0.lock()[1].add(&format!("Hook {hook} {clause}"));
    }

    /// A hook's own words, masked.
    pub fn quote(&self, hook: &str, words: &str) {
        if !words.trim().is_empty() {
            self.0.lock()[1].add(&format!("Hook {hook} says: {words}"));
        }
    }

    pub fn peek(&self) -> Vec<String> {
        self.0.lock().iter().flat_map(Counted::render).collect()
    }

    pub fn take(&self) -> Vec<String> {
        let taken = std::mem::take(&mut *self.0.lock());
        taken.iter().flat_map(Counted::render).collect()
    }
}

impl Counted {
    fn add(&mut self, line: &str) {
        let line = text::line(line, MAX_LINE_CHARS);
        if let Some((_, count)) = self.lines.iter_mut().find(|(same, _)| *same == line) {
            *count += 1;
        } else if self.lines.len() < MAX_LINES {
            self.lines.push((line, 1));
        } else {
            self.more += 1;
        }
    }

    fn render(&self) -> impl Iterator<Item = String> {
        let lines = self.lines.iter().map(|(line, count)| match count {
            1 => line.clone(),
            _ => format!("{line} ({count} times)"),
        });
        lines.chain((self.more > 0).then(|| format!("And {} more lines of hooks.", self.more)))
    }
}
