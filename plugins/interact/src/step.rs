//! One action: its arguments, and the plan that they make once they are checked.

use tabwarden_sdk::input::{Button, Modifiers, Offset};
use tabwarden_sdk::state::{After, Snapshot};
use tabwarden_sdk::target::{self, Query, Target};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result, args};

use crate::pointer::{self, PointerTarget};
use crate::{choice, keyboard, scroll, toggle};

#[args]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Click,
    Dblclick,
    Rightclick,
    Fill,
    Type,
    Press,
    Select,
    Check,
    Uncheck,
    Hover,
    Scroll,
    Drag,
    Upload,
    Paste,
}

impl Action {
    fn takes_position(self) -> bool {
        matches!(
            self,
            Self::Click | Self::Dblclick | Self::Rightclick | Self::Hover | Self::Drag
        )
    }
}

#[args]
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    x: f64,
    y: f64,
}

#[args]
#[derive(Default, PartialEq)]
pub struct Step {
    pub action: Option<Action>,
    #[serde(flatten)]
    pub target: Target,
    /// Text, key (Control+A), option, or scroll distance (down, top, -300). For a click, keys to hold (Shift). paste defaults to what was copied
    pub value: Option<String>,
    /// Options to select, or paths to upload
    pub values: Option<Vec<String>>,
    /// Selector to drag to
    pub to: Option<String>,
    /// Pixels from the target's top left; default its middle
    pub position: Option<Point>,
    /// Where a drag ends, in to or else in the target
    pub to_position: Option<Point>,
    /// ms to press before a drag moves
    pub hold: Option<u32>,
    /// ms, default 10000
    pub timeout: Option<u32>,
    pub snapshot: Option<Snapshot>,
}

/// An action whose arguments are known to be complete.
pub struct Plan {
    pub work: Work,
    pub timeout: Option<u32>,
}

pub enum Work {
    Click {
        place: PointerTarget,
        button: Button,
        count: u8,
        modifiers: Modifiers,
    },
    Hover(PointerTarget),
    /// With the milliseconds to hold the button before moving.
    Drag(PointerTarget, PointerTarget, u32),
    /// With no text, what was last copied.
    Paste(Option<Query>, Option<String>),
    Fill(Query, String),
    Type {
        target: Option<Query>,
        text: String,
        delay: u32,
    },
    Press(Option<Query>, String),
    Select(Query, Vec<String>),
    /// Both `value` and `values` were empty, and the element says which was meant.
    SelectEmpty(Query),
    SetChecked(Query, bool),
    Scroll(Option<Query>, Option<Offset>),
    Upload(Query, Vec<String>),
}

impl Step {
    /// Drops the empty values that strict function calling sends for arguments that it does not use.
    pub fn without_unused(mut self) -> Self {
        use Action::{Drag, Fill, Select, Type, Upload};
        let (action, is_padded) = (self.action, self.target.is_padded());
        self.target = self.target.without_empty();
        self.to.take_if(|to| to.is_empty());
        self.hold.take_if(|hold| *hold == 0);
        self.timeout.take_if(|timeout| *timeout == 0 && is_padded);

        let is_corner = |point: &mut Point| *point == Point { x: 0.0, y: 0.0 };
        let aims = action.is_some_and(Action::takes_position);
        self.position
            .take_if(|at| is_corner(at) && (is_padded || !aims));
        self.to_position
            .take_if(|at| is_corner(at) && (is_padded || action != Some(Drag)));

        let has_value = self.value.as_ref().is_some_and(|value| !value.is_empty());
        let takes_list = matches!(action, Some(Select | Upload));
        self.values
            .take_if(|values| values.iter().all(String::is_empty) && (has_value || !takes_list));
        let is_meant = match action {
            Some(Fill | Type) => true,
            Some(Select) => self.values.as_ref().is_none_or(Vec::is_empty),
            _ => false,
        };
        self.value.take_if(|_| !has_value && !is_meant);
        self
    }

    /// Whether it has nothing but an action, and the arguments that may go beside `steps`.
    pub fn is_bare(&self) -> bool {
        *self
            == Self {
                action: self.action,
                timeout: self.timeout,
                snapshot: self.snapshot,
                ..Self::default()
            }
    }

    /// `timeout` applies unless the step has its own.
    pub fn plan(&self, timeout: Option<u32>) -> Result<Plan> {
        let action = self.action.ok_or_else(|| Error::invalid("The argument `action` is missing. Give one, such as click or fill, or a list in `steps`."))?;
        let verb = format!("{action:?}").to_lowercase();
        self.reject_unused(action, &verb)?;
        let target = || self.target.required(&verb);
        let place = || {
            Ok::<_, Error>(PointerTarget {
                query: target()?,
                at: self.position.map(Offset::from),
            })
        };
        let value = |what: &str| {
            self.value
                .clone()
                .ok_or_else(|| Error::invalid(format!("{verb} needs `value`: {what}.")))
        };
        let values = |what: &str| match (&self.value, &self.values) {
            (Some(value), None) => Ok(vec![value.clone()]),
            (None, Some(values)) => Ok(values.clone()),
            _ => Err(Error::invalid(format!(
                "{verb} needs either `values` or `value`: {what}."
            ))),
        };
        let click = |button, count| {
            let modifiers = pointer::modifiers(self.value.as_deref().unwrap_or_default())?;
            Ok::<_, Error>(Work::Click {
                place: place()?,
                button,
                count,
                modifiers,
            })
        };
        let work = match action {
            Action::Click => click(Button::Left, 1)?,
            Action::Dblclick => click(Button::Left, 2)?,
            Action::Rightclick => click(Button::Right, 1)?,
            Action::Hover => Work::Hover(place()?),
            Action::Drag => Work::Drag(
                place()?,
                self.destination(target()?)?,
                self.hold.unwrap_or(0),
            ),
            Action::Paste => Work::Paste(self.target.query()?, self.value.clone()),
            Action::Fill => Work::Fill(target()?, value("the text, or \"\" to clear the field")?),
            Action::Type => Work::Type {
                target: self.target.query()?,
                text: value("the text")?,
                delay: 0,
            },
            Action::Press => Work::Press(
                self.target.query()?,
                value("a key, such as Enter or Control+A")?,
            ),
            Action::Select if self.value.as_deref() == Some("") && self.values.is_some() => {
                Work::SelectEmpty(target()?)
            }
            Action::Select => Work::Select(target()?, values("the options, by label or value")?),
            Action::Check | Action::Uncheck => Work::SetChecked(target()?, action == Action::Check),
            Action::Scroll => Work::Scroll(
                self.target.query()?,
                self.value.as_deref().map(scroll::distance).transpose()?,
            ),
            Action::Upload => Work::Upload(target()?, values("the paths of the files")?),
        };
        Ok(Plan {
            work,
            timeout: self.timeout.or(timeout),
        })
    }

    fn destination(&self, source: Query) -> Result<PointerTarget> {
        let query = match (&self.to, self.to_position) {
            (Some(to), _) => Query::selector(to)?,
            (None, Some(_)) => source,
            (None, None) => {
                return Err(Error::invalid(
                    "drag needs `to`, a selector, or `toPosition`.",
                ));
            }
        };
        Ok(PointerTarget {
            query,
            at: self.to_position.map(Offset::from),
        })
    }

    /// An argument that an action would ignore is a misunderstanding, such as `check` with `value: "false"`.
    fn reject_unused(&self, action: Action, verb: &str) -> Result<()> {
        use Action::{Check, Drag, Hover, Select, Uncheck, Upload};
        let unused = [
            (
                "value",
                self.value.is_some() && matches!(action, Check | Uncheck | Hover | Drag),
            ),
            (
                "values",
                self.values.is_some() && !matches!(action, Select | Upload),
            ),
            ("to", self.to.is_some() && action != Drag),
            ("hold", self.hold.is_some() && action != Drag),
            ("toPosition", self.to_position.is_some() && action != Drag),
            (
                "position",
                self.position.is_some() && !action.takes_position(),
            ),
        ];
        match unused.into_iter().find(|&(_, is_unused)| is_unused) {
            Some(("values", _))
                if matches!(action, Action::Fill | Action::Type | Action::Press) =>
            {
                Err(Error::invalid(format!(
                    "{verb} takes `value`, not `values`."
                )))
            }
            Some(("value", _)) if action == Drag => Err(Error::invalid(
                "drag takes no `value`. Give the destination in `to`.",
            )),
            Some((name, _)) => Err(Error::invalid(format!(
                "{verb} takes no `{name}`. Leave it out."
            ))),
            None => Ok(()),
        }
    }
}

impl From<Point> for Offset {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl Plan {
    /// Does the work, and says in one line what was done.
    pub fn run(&self) -> Result<String> {
        let deadline = Deadline::after(self.timeout);
        match &self.work {
            Work::Click {
                place,
                button,
                count,
                modifiers,
            } => pointer::click(place, *button, *count, *modifiers, deadline),
            Work::Hover(place) => pointer::hover(place, deadline),
            Work::Drag(source, destination, hold) => {
                pointer::drag(source, destination, *hold, deadline)
            }
            Work::Paste(target, text) => {
                keyboard::paste(target.as_ref(), text.as_deref(), deadline)
            }
            Work::Fill(target, text) => keyboard::fill(target, text, deadline),
            Work::Type {
                target,
                text,
                delay,
            } => keyboard::type_text(target.as_ref(), text, *delay, deadline),
            Work::Press(target, key) => keyboard::press(target.as_ref(), key, deadline),
            Work::Select(target, wanted) => choice::select(target, wanted, deadline),
            Work::SelectEmpty(query) => {
                let (_, is_multiple) =
                    target::act(query, deadline, |list| Ok(list.has("multiple")))?;
                let wanted = Vec::from_iter((!is_multiple).then(String::new));
                choice::select(query, &wanted, deadline)
            }
            Work::SetChecked(target, checked) => toggle::set_checked(target, *checked, deadline),
            Work::Scroll(target, by) => scroll::scroll(target.as_ref(), *by, deadline),
            Work::Upload(target, paths) => choice::upload(target, paths, deadline),
        }
    }

    pub fn after(&self) -> After {
        if matches!(self.work, Work::Scroll(..)) {
            After::Scroll
        } else {
            After::Action
        }
    }
}
