//! Choosing in a list that the page draws itself, as a person would: open it, bring the option
//! into it by typing or scrolling, and click that.

use tabwarden_sdk::input::{self, Offset};
use tabwarden_sdk::page_read::{self, Locator};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, fold, quote};
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::{Deadline, retry};
use tabwarden_sdk::{Attributes, Error, Result};

use super::lookup::{self, newly_with_text, or_empty, role, shown, visible, with_text};
use super::{list, no_option};
use crate::pointer::{self, plain_click};

/// How long a list that can also be typed into may take to open, in milliseconds.
const OPEN_TIMEOUT: u32 = 300;
/// A list that shows fewer options than this shows all that it has.
const MIN_WINDOW: usize = 4;
const FIRST_SCROLL: f64 = 100.0;

/// The choosing of one option.
struct Widget<'a> {
    element: &'a Element,
    wanted: &'a str,
    /// The lists that were open before it was, and so belong to something else.
    others: Vec<Element>,
    /// What showed the option's text before the list was opened.
    namesakes: Vec<Element>,
    deadline: Deadline,
}

/// An option that was clicked.
struct Choice {
    option: Element,
    /// What showed its label before it was chosen.
    namesakes: Vec<Element>,
}

/// The widget that an element is or holds. None for a `select` element, its label and all else.
pub fn find(element: &Element) -> Result<Option<Element>> {
    if element.tag == "select" {
        return Ok(None);
    }
    if matches!(element.role.as_str(), "combobox" | "listbox") {
        return Ok(Some(element.clone()));
    }
    let openers = Locator::Css("[aria-haspopup=listbox]".into());
    let openers = visible(&openers, None)?;
    if openers.iter().any(|opener| opener.ref_ == element.ref_) {
        return Ok(Some(element.clone()));
    }
    let mut inside = shown("combobox", Some(element))?;
    Ok((inside.pop()).filter(|only| inside.is_empty() && only.tag != "select"))
}

pub fn select(element: &Element, wanted: &[String], deadline: Deadline) -> Result<String> {
    let name = describe(element);
    let mut chosen: Vec<Choice> = Vec::new();
    for (at, label) in wanted.iter().enumerate() {
        let mut widget = Widget {
            element,
            wanted: label,
            others: Vec::new(),
            namesakes: with_text(label)?,
            deadline,
        };
        let choice = widget.open_and_choose().map_err(|error| match error.kind {
            kind if kind == ErrorKind::Denied || at == 0 => error,
            _ => Error::failed(format!("Clicked {} first. {error}", list(&wanted[..at]))),
        })?;
        chosen.push(choice);
    }
    let now = page_read::inspect(&element.ref_).ok();
    let value = now
        .filter(|now| now.role != "listbox")
        .map(|now| now.value.unwrap_or(now.text))
        .unwrap_or_default();
    let shows = match value.is_empty() {
        true => String::new(),
        false => format!(", which now shows {}", quote(&clip(&value, 120))),
    };
    if (chosen.iter().zip(wanted)).all(|(choice, wanted)| choice.was_taken(wanted, &value)) {
        let labels: Vec<String> = chosen
            .iter()
            .map(|it| label_of(&it.option).into())
            .collect();
        return Ok(format!("Selected {} in {name}{shows}.", list(&labels)));
    }
    let options: Vec<String> = chosen.iter().map(|it| describe(&it.option)).collect();
    Ok(format!(
        "Clicked {} of {name}{shows}. It was not seen to take that choice.",
        options.join(" and ")
    ))
}

impl Choice {
    /// Many widgets leave their input empty, and show their choices beside it.
    fn was_taken(&self, wanted: &str, value: &str) -> bool {
        let (option, label) = (&self.option, label_of(&self.option));
        let is_wanted = |shown: &str| [wanted, label].map(fold).contains(&fold(shown));
        let is_marked = |now: Element| now.visible && (now.has("selected") || now.has("checked"));
        let is_beside = |each: &Element| each.role != "option" && each.ref_ != option.ref_;
        is_wanted(value)
            || value.split(',').any(is_wanted)
            || page_read::inspect(&option.ref_).is_ok_and(is_marked)
            || newly_with_text(label, &self.namesakes)
                .is_ok_and(|found| found.iter().any(is_beside))
    }
}

impl Widget<'_> {
    fn open_and_choose(&mut self) -> Result<Choice> {
        let name = describe(self.element);
        if self.is_open()? && !self.namesakes.is_empty() && self.has_hidden_options()? {
            // An option with no role is known only by its appearing.
            pointer::act(&by_ref(self.element)?, self.deadline, plain_click)?;
            self.namesakes = with_text(self.wanted)?;
        }
        let must_open = !self.is_open()?;
        if must_open {
            self.others = shown("listbox", None)?;
            pointer::act(&by_ref(self.element)?, self.deadline, plain_click)?;
        }
        self.choose().map_err(|error| {
            let why = match error.kind {
                ErrorKind::Denied => return error,
                ErrorKind::NotReady => format!("{}.", error.message.trim_end_matches('.')),
                _ => error.message,
            };
            Error::failed(match must_open {
                true => format!("Clicked {name} to open it, but chose nothing: {why}"),
                false => format!("Chose nothing in {name}: {why}"),
            })
        })
    }

    fn is_open(&self) -> Result<bool> {
        let now = page_read::inspect(&self.element.ref_)?;
        Ok(now.role == "listbox" || now.attribute("expanded") == Some("true"))
    }

    fn choose(&self) -> Result<Choice> {
        let field = self.field()?;
        let opening = match field {
            Some(_) => Deadline::after(Some(self.deadline.remaining().min(OPEN_TIMEOUT))),
            None => self.deadline,
        };
        while self.option()?.is_none() && self.all_names()?.is_empty() && opening.pause()? {}
        if self.option()?.is_some() {
            return self.click_option(&[]);
        }
        let offered = self.all_names()?;
        let Some(field) = field else {
            self.search_list()?;
            return self.click_option(&offered);
        };
        self.enter(&field, self.wanted, self.deadline)?;
        let found = self
            .search_list()
            .and_then(|()| self.click_option(&offered));
        found.inspect_err(|error| {
            // Text that is left in the field would pass for a choice.
            if error.kind != ErrorKind::Denied {
                let before = field.value.as_deref().unwrap_or_default();
                let _ = self.enter(&field, before, Deadline::after(Some(0)));
            }
        })
    }

    fn new_namesakes(&self) -> Result<Vec<Element>> {
        newly_with_text(self.wanted, &self.namesakes)
    }

    /// The input whose text narrows the list, if there is one.
    fn field(&self) -> Result<Option<Element>> {
        let is_editable = |field: &Element| field.tag == "input" && !field.has("readonly");
        if self.element.role != "combobox" || self.element.tag == "input" {
            return Ok(Some(self.element.clone()).filter(is_editable));
        }
        let inputs = Locator::Css("input:read-write".into());
        let found = match page_read::find(&inputs, Some(&self.element.ref_), 5) {
            // Opening the list may have redrawn it.
            Err(error) if error.kind == ErrorKind::Stale => return Ok(None),
            found => found?.candidates.into_iter().map(|found| found.element),
        };
        Ok(found
            .into_iter()
            .find(|field| field.visible && is_editable(field)))
    }

    fn enter(&self, field: &Element, text: &str, deadline: Deadline) -> Result<()> {
        let fill = |field: &Element| Ok(input::fill(&field.ref_, text)?);
        target::act(&by_ref(field)?, deadline, fill).map(drop)
    }

    /// Its list, where that is plain. A page may draw it anywhere, and anew at each key.
    fn list(&self) -> Result<Option<Element>> {
        if self.element.role == "listbox" {
            return Ok(Some(self.element.clone()));
        }
        let mut lists = shown("listbox", None)?;
        lists.retain(|list| self.others.iter().all(|other| other.ref_ != list.ref_));
        Ok(lists.pop().filter(|_| lists.is_empty()))
    }

    /// The names of the options that are shown.
    fn names(&self) -> Result<Vec<String>> {
        let options = or_empty(shown("option", self.list()?.as_ref()))?;
        Ok(options.into_iter().map(|option| option.name).collect())
    }

    /// Also those that are there only for screen readers.
    fn all_names(&self) -> Result<Vec<String>> {
        let options = lookup::options(None, self.list()?.as_ref())?;
        let drawn = options.into_iter().filter(|option| option.tag != "option");
        Ok(drawn.map(|option| option.name).collect())
    }

    /// Whether what is drawn has no roles, and a few unseen options stand for the active one and its neighbours.
    fn has_hidden_options(&self) -> Result<bool> {
        Ok(self.names()?.is_empty() && !self.all_names()?.is_empty())
    }

    /// Only a whole name matches, since "Item 1" must not be taken for "Item 10".
    fn option(&self) -> Result<Option<Element>> {
        let list = self.list()?;
        if list.is_none() && !self.others.is_empty() && self.new_namesakes()?.is_empty() {
            // Its own list has not opened yet, and another's may have the same options.
            return Ok(None);
        }
        let named = visible(&role("option", Some(self.wanted)), list.as_ref());
        if let Some(option) = or_empty(named)?
            .into_iter()
            .min_by_key(|it| it.has("disabled"))
        {
            return Ok(Some(option));
        }
        if !self.names()?.is_empty() {
            return Ok(None);
        }
        // Some lists give their options no role. Inline markup is a highlight in a longer label.
        let mut found = self.new_namesakes()?;
        found.retain(|each| {
            each.value.is_none() && !matches!(&*each.tag, "mark" | "b" | "em" | "strong")
        });
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    /// The one option that says more than its label, such as a flag or a description.
    fn longer_option(&self) -> Result<Option<Element>> {
        let mut options = lookup::options(Some(self.wanted), self.list()?.as_ref())?;
        // "Item 1" is no part of "Item 10", and whole words beat the part of one.
        options.retain(|it| it.visible && has_part(&it.name, self.wanted, char::is_numeric));
        if options.len() > 1 {
            options.retain(|it| has_part(&it.name, self.wanted, char::is_alphanumeric));
        }
        Ok(options.pop().filter(|_| options.is_empty()))
    }

    /// A long list may hold only the options that are in view.
    fn search_list(&self) -> Result<()> {
        if self.option()?.is_some() {
            return Ok(());
        }
        let searched = match self.has_hidden_options()? {
            true => self.step_to_option(),
            false => self.scroll_to_option(),
        };
        match searched {
            // It was drawn anew, or is still opening.
            Err(error) if matches!(error.kind, ErrorKind::Stale | ErrorKind::NotReady) => Ok(()),
            other => other,
        }
    }

    /// The list scrolls to follow its active option.
    fn step_to_option(&self) -> Result<()> {
        let mut seen = vec![self.all_names()?];
        while self.option()?.is_none() {
            self.require_time()?;
            input::press(None, "ArrowDown")?;
            let names = self.all_names()?;
            if seen.contains(&names) {
                break;
            }
            seen.push(names);
        }
        Ok(())
    }

    fn require_time(&self) -> Result<()> {
        match self.deadline.remaining() {
            0 => Err(Error::failed(format!(
                "the time ran out while the list was searched for {}. Try a longer timeout.",
                quote(&clip(self.wanted, 80))
            ))),
            _ => Ok(()),
        }
    }

    /// If no option matches, the list is left where it was.
    fn scroll_to_option(&self) -> Result<()> {
        let mut seen = self.names()?;
        let Some(list) = self
            .list()?
            .filter(|list| seen.len() >= MIN_WINDOW && scrolls(list))
        else {
            return Ok(());
        };
        let scroll = |y: f64| input::scroll(Some(&list.ref_), Some(Offset { x: 0.0, y }));
        let (mut step, mut start) = (FIRST_SCROLL, None);
        loop {
            let scrolled = scroll(step)?;
            let at = scrolled.position.y;
            let start = *start.get_or_insert(at - scrolled.moved.y);
            if self.option()?.is_some() {
                return Ok(());
            }
            let now = self.names()?;
            if now.iter().filter(|name| seen.contains(name)).count() * 2 > now.len() {
                step *= 1.4;
            }
            seen = now;
            let is_at_end = at >= scrolled.end.y - 1.0 || scrolled.moved.y == 0.0;
            self.require_time()?;
            if step > 0.0 && is_at_end && start > 0.0 {
                // What lies above where it opened is still to be seen.
                scroll(start - at)?;
                step = -step;
            } else if (step > 0.0 && is_at_end)
                || (step < 0.0 && (at <= 0.0 || scrolled.moved.y == 0.0))
            {
                return Ok(scroll(start - at).map(drop)?);
            }
        }
    }

    /// `offered` is what the list held before it was narrowed or scrolled.
    fn click_option(&self, offered: &[String]) -> Result<Choice> {
        // The options for the text before may stay for a moment.
        let filtering = Deadline::after(Some(self.deadline.remaining().min(OPEN_TIMEOUT)));
        retry(self.deadline, || {
            let found = match self.option()? {
                None if filtering.remaining() == 0 => self.longer_option()?,
                found => found,
            };
            let Some(option) = found else {
                let mut names = self.all_names()?;
                names.retain(|name| !offered.contains(name));
                names.extend_from_slice(offered);
                return Err(no_option(self.wanted, names));
            };
            let namesakes = match fold(label_of(&option)) == fold(self.wanted) {
                true => self.namesakes.clone(),
                false => with_text(label_of(&option))?,
            };
            // In a list that takes several, a click would take the choice back.
            if option.has("selected") && self.list()?.is_some_and(|list| list.has("multiple")) {
                return Ok(Choice { option, namesakes });
            }
            match plain_click(&option) {
                Ok(()) => Ok(Choice { option, namesakes }),
                Err(error) if matches!(error.kind, ErrorKind::NotReady | ErrorKind::Stale) => Err(
                    Error::not_ready(format!("{} is not ready: {error}", describe(&option))),
                ),
                Err(error) => Err(error),
            }
        })
    }
}

/// Whether `name` holds `part` with no character that `continues` it on either side. A part in
/// quotes does not count, since that is how a list offers to create what was typed.
fn has_part(name: &str, part: &str, continues: fn(char) -> bool) -> bool {
    let (name, part) = (fold(name), fold(part));
    let joins = |c: char| continues(c) || "\"“”".contains(c);
    name.match_indices(&part)
        .any(|(at, _)| !name[..at].ends_with(joins) && !name[at + part.len()..].starts_with(joins))
}

fn label_of(option: &Element) -> &str {
    match option.name.is_empty() {
        true => &option.text,
        false => &option.name,
    }
}

/// Whether the wheel over a list would move it, and not the page.
fn scrolls(list: &Element) -> bool {
    let Ok(tree) = page_read::read(None, false) else {
        return false;
    };
    let nodes = &tree.nodes;
    let Some(at) = nodes
        .iter()
        .position(|node| node.ref_.as_ref() == Some(&list.ref_))
    else {
        return false;
    };
    let depth = nodes[at].depth;
    let inside = nodes[at + 1..].iter().take_while(|node| node.depth > depth);
    let parent = nodes[..at].iter().rfind(|node| node.depth < depth);
    (inside.chain([&nodes[at]]).chain(parent)).any(|node| node.has("scrollable"))
}

fn by_ref(element: &Element) -> Result<Query> {
    Query::selector(&format!("ref={}", element.ref_))
}
