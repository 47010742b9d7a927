//! Judging a control by the administrator's rights that it would give.

use super::evidence::{Control, ControlKind, Setting};
use super::judge::Label;
use super::phrase::Phrase;
use super::text::spaced;
use super::vocabulary::Sense;
use crate::quote::quoted;

pub(super) fn by_admin_rights(control: &Control, label: &Label) -> Option<String> {
    let setting = control.settings.iter().find(|each| is_admin(each))?;
    let name = match setting.label.is_empty() {
        true => quoted(setting.field.first()?),
        false => quoted(&setting.label),
    };
    if control.submits {
        // A form that does not post may be a filter, and may be one that a script sends.
        let saves = label.has(Sense::Save) || (control.changes_state() && !label.has(Sense::Dry));
        return (saves && !label.has(Sense::Narrow))
            .then(|| format!("its form has {name} chosen, which changes who has access"));
    }
    // A filter above a list also offers "Admin". A member's own role is in their row.
    let sets = match control.kind {
        ControlKind::Toggle if setting.alone => {
            control.role == "switch" || Phrase::of(&setting.label).words() > 1
        }
        _ => control.in_item,
    };
    sets.then(|| format!("it sets {name}, which changes who has access"))
}

fn is_admin(setting: &Setting) -> bool {
    let field_is = |sense| (setting.field.iter()).any(|name| Phrase::of(&spaced(name)).has(sense));
    let says_admin = Phrase::of(&setting.label).has(Sense::Admin);
    match setting.alone {
        true => says_admin || field_is(Sense::Admin),
        // Among assignees, "admin" is only a user's name.
        false => says_admin && field_is(Sense::Role),
    }
}
