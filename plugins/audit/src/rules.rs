//! The style rule that sets a property, where the policy lets the plugin inspect.

use tabwarden_sdk::inspect::{self, Declaration, Origin};
use tabwarden_sdk::text::{clip, plain};

use crate::naming::file_name;

const MAX_CSS_CHARS: usize = 60;

/// Such as `.grid { min-width: 600px } at app.css:12`. None if the page's styles do not set it.
pub fn winning(element: &str, property: &str) -> Option<String> {
    if !inspect::available() {
        return None;
    }
    let style = inspect::styles(element, &[property.into()]).ok()?.pop()?;
    let own = style.declarations.into_iter();
    let mut winners = own.filter(|it| it.outcome == inspect::Outcome::Wins);
    let inherited = style.inherited.map(|(_, declaration)| declaration);
    describe(&winners.next().or(inherited)?)
}

/// Such as `width: 600px`.
pub fn setting(property: &str, value: &str) -> String {
    format!("{}: {}", css(property), css(value))
}

fn describe(it: &Declaration) -> Option<String> {
    let setting = setting(&it.name, &it.value);
    let file = css(file_name(&it.file));
    let place = match it.origin {
        Origin::Browser | Origin::Withheld => return None,
        Origin::Inline => return Some(format!("{setting} in its style attribute")),
        Origin::Attribute => return Some(format!("{setting} from an attribute")),
        Origin::Constructed | Origin::StyleElement => String::new(),
        Origin::File | Origin::Compiled if file.is_empty() => String::new(),
        Origin::File if it.line > 0 => format!(" at {file}:{}", it.line),
        Origin::File | Origin::Compiled => format!(" in {file}"),
    };
    Some(format!("{} {{ {setting} }}{place}", css(&it.selector)))
}

fn css(text: &str) -> String {
    plain(&clip(text, MAX_CSS_CHARS))
}
