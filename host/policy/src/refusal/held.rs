//! The English of held writes and of private sites.

use std::fmt;

use super::cause::{Held, Leak, Unapproved};
use super::rule::Rule;

pub(super) const CANCELLED: &str = "the question was closed with no answer";
pub(super) const CANCELLED_ADVICE: &str = "A client that runs with no person does that by itself. \
    Tell the user, and try again only if someone is there to approve. ";

pub(super) fn clause(why: &Unapproved, held: &Held, rule: &Rule) -> String {
    match held {
        Held::Write(_) => format!("{why} ({rule})"),
        Held::Leak(leak) => format!("{leak}, and {why} ({rule})"),
    }
}

pub(super) fn fix(why: &Unapproved, held: &Held) -> String {
    let advice = match why {
        Unapproved::Declined => "Do not try again unless the user asks for it. ",
        Unapproved::Cancelled => CANCELLED_ADVICE,
        Unapproved::OutOfQuestions => "The tab kept its page, so reload it to see what was sent. ",
        _ => "",
    };
    let setting = match held {
        Held::Write(Some(fix)) => fix.clone(),
        Held::Write(None) => {
            "An operator can set writes = \"allow\" in a [[sites]] entry for its origin.".into()
        }
        Held::Leak(Leak { to: Some(to), .. }) => {
            format!("An operator can add \"{to}\" to `shares_with` in that [[sites]] entry.")
        }
        Held::Leak(_) => "Only a person's approval allows it.".into(),
    };
    format!("{advice}{setting}")
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = self.to.as_deref().unwrap_or("any other");
        write!(
            f,
            "it could carry what was read on the private site {} to {to}",
            self.from
        )
    }
}

impl fmt::Display for Unapproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Denied => f.write_str("the policy denies writes"),
            Self::Declined => f.write_str("the person declined"),
            Self::Cancelled => f.write_str(CANCELLED),
            Self::TimedOut => f.write_str("no person approved it in time"),
            Self::CannotAsk(None) => f.write_str(
                "this client cannot ask a person, which takes MCP elicitation or a terminal",
            ),
            Self::CannotAsk(Some(cause)) => {
                write!(
                    f,
                    "no person could be asked: {}",
                    tabwarden_text::line(cause, 200)
                )
            }
            Self::AskedBefore => {
                f.write_str("it looks like the page's own, and its kind gets no more questions")
            }
            Self::OutOfQuestions => f.write_str("an action gets two questions at most"),
            Self::TooMany(limit) => write!(f, "a question lists at most {limit} requests"),
        }
    }
}
