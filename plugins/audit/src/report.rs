//! A result: one headline, then the findings by rule, the worst first.

use tabwarden_sdk::text::length;

const MAX_LINES_PER_GROUP: usize = 5;
/// For the line that counts the groups which did not fit.
const RESERVED_CHARS: usize = 80;

#[derive(Default)]
pub struct Report {
    pub headline: String,
    groups: Vec<Group>,
    /// What was left out or could not be told.
    pub notes: Vec<String>,
}

struct Group {
    title: String,
    findings: Vec<Finding>,
    /// Those that the script counted and did not return.
    unlisted: usize,
}

struct Finding {
    /// Larger is worse. It compares findings of all groups.
    weight: f64,
    line: String,
}

impl Report {
    pub fn new(notes: Vec<String>) -> Self {
        Self {
            notes,
            ..Self::default()
        }
    }

    pub fn add(&mut self, title: &str, weight: f64, line: String) {
        self.group(title).findings.push(Finding { weight, line });
    }

    pub fn add_unlisted(&mut self, title: &str, count: usize) {
        if count > 0 {
            self.group(title).unlisted += count;
        }
    }

    pub fn is_clean(&self) -> bool {
        self.groups.is_empty()
    }

    /// With fewer lines for each group, and then fewer groups, until it fits.
    pub fn render(mut self, room: usize) -> String {
        for group in &mut self.groups {
            group.findings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        let worst = |group: &Group| group.findings.first().map_or(0.0, |it| it.weight);
        self.groups.sort_by(|a, b| worst(b).total_cmp(&worst(a)));

        let fixed = self.notes.iter().chain([&self.headline]);
        let fixed: usize = fixed.map(|line| length(line) + 1).sum();
        let room = room.saturating_sub(fixed + RESERVED_CHARS);
        let size = |blocks: &[String]| blocks.iter().map(|it| length(it) + 1).sum::<usize>();
        let mut blocks = Vec::new();
        for lines in (1..=MAX_LINES_PER_GROUP).rev() {
            blocks = self.groups.iter().map(|it| it.render(lines)).collect();
            if size(&blocks) <= room {
                break;
            }
        }
        while size(&blocks) > room {
            blocks.pop();
        }
        let left_out = self.groups.len() - blocks.len();
        if left_out > 0 {
            blocks.push(format!(
                "No room for {left_out} more kinds of fault. Fix these, and audit again."
            ));
        }
        [vec![self.headline], blocks, self.notes]
            .concat()
            .join("\n")
    }

    fn group(&mut self, title: &str) -> &mut Group {
        let known = self.groups.iter().position(|group| group.title == title);
        let index = known.unwrap_or_else(|| {
            self.groups.push(Group {
                title: title.into(),
                findings: Vec::new(),
                unlisted: 0,
            });
            self.groups.len() - 1
        });
        &mut self.groups[index]
    }
}

impl Group {
    fn render(&self, most: usize) -> String {
        let shown = self.findings.iter().take(most);
        let mut lines: Vec<String> = shown.map(|finding| finding.line.clone()).collect();
        let more = self.findings.len() - lines.len() + self.unlisted;
        lines.extend((more > 0).then(|| format!("and {more} more")));
        match &lines[..] {
            [only] => format!("{}: {only}", self.title),
            _ => format!("{}:\n- {}", self.title, lines.join("\n- ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report() -> Report {
        let mut report = Report::new(vec!["A note.".into()]);
        report.headline = "Head".into();
        report.add("Mild", 1.0, "only".into());
        for weight in 2..9 {
            report.add("Bad", weight.into(), format!("finding number {weight}"));
        }
        report.add_unlisted("Bad", 10);
        report
    }

    #[test]
    fn the_worst_come_first_and_the_rest_are_counted() {
        let text = report().render(10_000);
        assert!(text.starts_with("Head\nBad:\n- finding number 8\n"));
        assert!(text.ends_with("number 4\n- and 12 more\nMild: only\nA note."));
    }

    #[test]
    fn a_report_fits_its_room_and_keeps_its_notes() {
        for room in 100..300 {
            let text = report().render(room);
            assert!(length(&text) <= room && text.ends_with("A note."), "{text}");
            assert!(text.contains("Mild") || text.contains("No room"), "{text}");
        }
    }
}
