//! An outline in full, over as many results as it takes.

use super::outline::{FoldLocation, Outline};

/// Where each page of an outline starts.
pub(super) struct Pages {
    starts: Vec<usize>,
    room: usize,
}

impl Pages {
    /// `room` is the characters that the tree may take in one result.
    pub fn new(outline: &Outline, room: usize) -> Self {
        let mut pages = Self {
            starts: vec![0],
            room,
        };
        let mut used = 0;
        for (at, item) in outline.items.iter().enumerate() {
            if used > 0 && used + item.cost > room {
                pages.starts.push(at);
                used = pages
                    .context(outline, at)
                    .iter()
                    .map(|&above| outline[above].cost)
                    .sum();
            }
            used += item.cost;
        }
        pages
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The ancestors that a page repeats, outermost first, unless they would crowd it.
    fn context(&self, outline: &Outline, at: usize) -> Vec<usize> {
        let mut above: Vec<usize> = outline.ancestors(at).collect();
        let cost: usize = above.iter().map(|&at| outline[at].cost).sum();
        if cost > self.room / 4 || cost + outline[at].cost > self.room {
            above.clear();
        }
        above.reverse();
        above
    }

    /// Prints a page, counted from 0.
    pub fn print(&self, outline: &Outline, page: usize) -> String {
        let start = self.starts[page];
        let end = self.starts.get(page + 1).copied().unwrap_or(outline.len());
        let mut out = String::new();
        if start < end {
            self.context(outline, start)
                .into_iter()
                .chain(start..end)
                .for_each(|at| outline.write(&mut out, at));
        }
        out
    }

    /// Notes in each item how a fold that starts with it can be opened.
    /// Page 1 is the folded view, so the full pages count from 2.
    pub fn place(&self, outline: &mut Outline) {
        for (at, item) in outline.items.iter_mut().enumerate() {
            let page = if self.len() == 1 {
                0
            } else {
                1 + self.starts.partition_point(|&start| start <= at)
            };
            item.place = FoldLocation {
                page,
                fits: item.size <= self.room,
            };
        }
    }
}
