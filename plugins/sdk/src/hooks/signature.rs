//! What a `#[hook]` function may take and return.

use super::Verdict;
use crate::Result;

#[diagnostic::on_unimplemented(
    message = "a hook for this event takes `{Given}`, not `{Self}`",
    label = "expected `{Given}` or `&{Given}`"
)]
pub trait Argument<'a, Given> {
    fn take(given: &'a Given) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'a, Given> Argument<'a, Given> for &'a Given {
    fn take(given: &'a Given) -> Self {
        given
    }
}

#[diagnostic::do_not_recommend]
impl<Given: Clone> Argument<'_, Given> for Given {
    fn take(given: &Given) -> Self {
        given.clone()
    }
}

#[diagnostic::on_unimplemented(
    message = "an `after_load` hook returns `Result<Option<String>>`, `Result<String>` or `Result<()>`",
    label = "a load cannot be refused, so the answer is a line or nothing"
)]
pub trait LoadAnswer {
    fn answer(self) -> Result<Option<String>>;
}

impl LoadAnswer for Result<Option<String>> {
    fn answer(self) -> Self {
        self
    }
}

impl LoadAnswer for Result<String> {
    fn answer(self) -> Result<Option<String>> {
        self.map(Some)
    }
}

impl LoadAnswer for Result<()> {
    fn answer(self) -> Result<Option<String>> {
        self.map(|()| None)
    }
}

/// Text is no answer of a guard, since it could mean a note or a refusal.
#[diagnostic::on_unimplemented(
    message = "a `before_action` or `before_write` hook returns `Result<Verdict>` or `Result<()>`",
    label = "answer with `Verdict::Proceed`, `Verdict::note(…)` or `Verdict::refuse(…)`"
)]
pub trait GuardAnswer {
    fn answer(self) -> Result<Verdict>;
}

impl GuardAnswer for Result<Verdict> {
    fn answer(self) -> Self {
        self
    }
}

impl GuardAnswer for Result<()> {
    fn answer(self) -> Result<Verdict> {
        self.map(|()| Verdict::Proceed)
    }
}
