//! Results that are whole JSON documents, or whole lines of text, within the budget.

use std::ops::Range;

use tabwarden_sdk::serde_json::{Map, Value};
use tabwarden_sdk::text::{self, clip, count, length};
use tabwarden_sdk::{Error, Result, json};

/// Room for the fields or the line around a page's entries.
const OVERHEAD_CHARS: usize = 250;

/// A thing that may go over several pages, such as a table with its rows.
pub struct Group {
    /// Repeated on each page.
    pub head: Value,
    pub parts: Vec<Value>,
}

/// Which page is asked for, and how large pages are.
#[derive(Clone, Copy)]
pub struct Pager {
    page: usize,
    room: usize,
}

impl Pager {
    pub fn new(page: Option<u32>, size: usize) -> Self {
        Self {
            page: page.map_or(1, |page| page as usize),
            room: size.saturating_sub(OVERHEAD_CHARS).max(100),
        }
    }

    /// `{"KEY": [entries], "total": n}`, with `page` and `pages` if there are several.
    pub fn list(self, key: &str, entries: Vec<Value>) -> Result<Value> {
        let total = entries.len();
        let (mut entries, costs): (Vec<Value>, Vec<usize>) = entries
            .into_iter()
            .map(|entry| shrink(entry, self.room))
            .unzip();
        let (range, pages) = self.select(costs.into_iter().map(|cost| (cost, cost)))?;
        Ok(self.frame(key, entries.drain(range).collect(), total, pages))
    }

    /// Like [`Self::list`] for entries in order of time, but page 1 has the newest.
    pub fn log(self, key: &str, mut entries: Vec<Value>) -> Result<Value> {
        entries.reverse();
        let mut page = self.list(key, entries)?;
        page[key]
            .as_array_mut()
            .into_iter()
            .for_each(|entries| entries.reverse());
        if page.get("pages").is_some() {
            page["note"] = "Page 1 has the newest. Higher pages go back in time.".into();
        }
        Ok(page)
    }

    /// Like [`Self::list`], with each group's parts under `parts_key`.
    pub fn groups(self, key: &str, parts_key: &str, groups: Vec<Group>) -> Result<Value> {
        let (mut heads, mut parts, mut costs) = (Vec::new(), Vec::new(), Vec::new());
        for (nth, group) in groups.into_iter().enumerate() {
            let (head, head_cost) = shrink(group.head, self.room / 3);
            let opening = head_cost + parts_key.len() + r#","":[],"continued":true"#.len();
            let own = group
                .parts
                .into_iter()
                .map(|part| shrink(part, self.room.saturating_sub(opening)))
                .map(|(part, cost)| (Some(part), cost));
            let own: Vec<_> = own.collect();
            for (at, (part, cost)) in if own.is_empty() { vec![(None, 0)] } else { own }
                .into_iter()
                .enumerate()
            {
                costs.push((if at == 0 { opening + cost } else { cost }, opening + cost));
                parts.push((nth, at, part));
            }
            heads.push(head);
        }
        let (range, pages) = self.select(costs.into_iter())?;
        let mut shown: Vec<Value> = Vec::new();
        for (nth, at, part) in parts.drain(range) {
            if at == 0 || shown.is_empty() {
                let mut head = heads[nth].take();
                if at > 0 {
                    head["continued"] = true.into();
                }
                head[parts_key] = json!([]);
                shown.push(head);
            }
            shown
                .last_mut()
                .and_then(|head| head[parts_key].as_array_mut())
                .into_iter()
                .for_each(|list| list.extend(part.clone()));
        }
        Ok(self.frame(key, shown, heads.len(), pages))
    }

    /// A page of text, broken between lines where it can be, and the number of pages.
    pub fn text(self, mut rest: &str, cost: fn(char) -> usize) -> Result<(&str, usize)> {
        let mut pages = Vec::new();
        while !rest.is_empty() || pages.is_empty() {
            let mut page = text::prefix(rest, self.room, cost);
            if page.len() < rest.len() {
                let gap = ['\n', ' ']
                    .into_iter()
                    .find_map(|gap| page.rfind(gap).filter(|&at| at > page.len() / 2));
                page = gap.map_or(page, |at| &page[..=at]);
            }
            pages.push(page);
            rest = &rest[page.len()..];
        }
        self.check(pages.len())?;
        Ok((pages[self.page - 1], pages.len()))
    }

    pub fn page(self) -> usize {
        self.page
    }

    /// Each entry has two costs: after another entry, and first on a page.
    fn select(
        self,
        costs: impl ExactSizeIterator<Item = (usize, usize)>,
    ) -> Result<(Range<usize>, usize)> {
        let (total, mut starts, mut used) = (costs.len(), vec![0], 0);
        for (at, (cost, cost_if_first)) in costs.enumerate() {
            used += cost;
            if used > self.room && at > 0 {
                starts.push(at);
                used = cost_if_first;
            }
        }
        self.check(starts.len())?;
        Ok((
            starts[self.page - 1]..starts.get(self.page).copied().unwrap_or(total),
            starts.len(),
        ))
    }

    fn check(self, pages: usize) -> Result<()> {
        if (1..=pages).contains(&self.page) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "There is no page {}: this result has {}, counted from 1.",
            self.page,
            count(pages, "page")
        )))
    }

    fn frame(self, key: &str, entries: Vec<Value>, total: usize, pages: usize) -> Value {
        let mut frame = Map::from_iter([
            (key.to_owned(), entries.into()),
            ("total".to_owned(), total.into()),
        ]);
        if pages > 1 {
            frame.extend([
                ("page".to_owned(), self.page.into()),
                ("pages".to_owned(), pages.into()),
            ]);
        }
        frame.into()
    }
}

/// The characters that a value takes in a list.
pub fn cost(value: &Value) -> usize {
    length(&text::inert_json(&value.to_string())) + 1
}

/// Cuts the longest strings and lists of an entry that alone would overflow. Each cut is marked.
pub fn shrink(value: Value, room: usize) -> (Value, usize) {
    let (mut most, mut shrunk) = (room, None);
    loop {
        let cost = cost(shrunk.as_ref().unwrap_or(&value));
        if cost <= room || most == 0 {
            return (shrunk.unwrap_or(value), cost);
        }
        most = most * 2 / 3;
        shrunk = Some(cut(&value, most));
    }
}

fn cut(value: &Value, most: usize) -> Value {
    match value {
        Value::String(text) if length(text) > most + 30 => {
            format!("{} ({} characters in all)", clip(text, most), length(text)).into()
        }
        Value::Array(items) => {
            let kept = items.iter().take(most).map(|item| cut(item, most));
            kept.chain(
                (items.len() > most).then(|| format!("… {} more", items.len() - most).into()),
            )
            .collect()
        }
        Value::Object(fields) => fields
            .iter()
            .map(|(key, field)| (key.clone(), cut(field, most)))
            .collect::<Map<_, _>>()
            .into(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const SIZE: usize = 1_000;

    fn pages<T>(page: impl Fn(Pager) -> Result<T>) -> Vec<T> {
        (1..)
            .map_while(|number| page(Pager::new(Some(number), SIZE)).ok())
            .collect()
    }

    #[test]
    fn an_entry_larger_than_a_page_is_cut_and_says_so() {
        let page = Pager::new(None, SIZE)
            .list("links", vec![json!({ "url": "x".repeat(5_000) })])
            .unwrap();
        assert!(cost(&page) <= SIZE);
        assert!(
            page["links"][0]["url"]
                .as_str()
                .unwrap()
                .ends_with("… (5000 characters in all)")
        );
    }

    proptest! {
        #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn pages_fit_and_hold_every_row_once(tables in prop::collection::vec(prop::collection::vec("[a\"\u{1b}😀]{0,40}", 0..30), 0..4)) {
            let groups = || tables.iter().map(|rows| Group { head: json!({ "name": "t" }), parts: rows.iter().map(|row| json!(row)).collect() }).collect();
            let pages = pages(|pager| pager.groups("tables", "rows", groups()));
            prop_assert!(pages.iter().all(|page| cost(page) <= SIZE));
            let rows = pages.iter().flat_map(|page| page["tables"].as_array().unwrap()).flat_map(|table| table["rows"].as_array().unwrap());
            prop_assert_eq!(rows.map(|row| row.as_str().unwrap()).collect::<Vec<_>>(), tables.concat());
        }

        #[test]
        fn pages_of_text_join_up_again(text in "[ab😀 \n]{0,3000}") {
            let pages = pages(|pager| pager.text(&text, char::len_utf16).map(|(page, _)| page.to_owned()));
            prop_assert!(pages.iter().all(|page| length(page) <= SIZE));
            prop_assert_eq!(pages.concat(), text);
        }
    }
}
