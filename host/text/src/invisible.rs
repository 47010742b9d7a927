//! Characters that draw nothing, in which a page can write to a model and not to a person.

use std::borrow::Cow;

/// What follows a black flag to make it England's, Scotland's or Wales's. Fonts draw no others.
const FLAG_TAGS: [&str; 3] = [
    "\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// The longest run that writing needs: a variation selector and a joiner, as in emoji.
const MAX_RUN: usize = 2;

/// Drops Unicode tag characters, and runs of zero-width characters or variation selectors.
/// Flags, emoji sequences and the joiners and direction marks of ordinary writing stay.
pub fn without_invisible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_invisible) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(is_invisible) {
        let (before, from) = rest.split_at(start);
        let run;
        (run, rest) = from.split_at(from.find(|c| !is_invisible(c)).unwrap_or(from.len()));
        kept.push_str(before);
        kept.push_str(needed(run, before.chars().next_back().unwrap_or(' ')));
    }
    kept.push_str(rest);
    kept.into()
}

/// The part of a run of invisible characters that shapes the text around it.
fn needed(run: &str, base: char) -> &str {
    let flag = FLAG_TAGS.iter().find(|tags| run.starts_with(**tags));
    if let ('\u{1f3f4}', Some(tags)) = (base, flag) {
        return tags;
    }
    let fits = |(at, c): (usize, char)| match c {
        _ if at >= MAX_RUN => false,
        // An ASCII character has variants only as a keycap.
        '\u{fe00}'..='\u{fe0f}' => {
            at == 0 && (!base.is_ascii() || matches!(base, '0'..='9' | '#' | '*'))
        }
        '\u{e0100}'..='\u{e01ef}' => at == 0 && is_ideograph(base),
        '\u{e0000}'.. => false,
        _ => true,
    };
    if run.chars().enumerate().all(fits) {
        run
    } else {
        ""
    }
}

fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Unicode's `Default_Ignorable_Code_Point`, less the controls that [`printable`](crate::printable) replaces.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2065}'
            | '\u{206a}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_messages_go() {
        for carrier in [
            "\u{e0068}",
            "\u{e0001}\u{e0068}\u{e0069}\u{e007f}",
            "\u{200b}\u{200c}\u{200b}",
            "\u{e0158}\u{e0159}",
            "\u{fe01}\u{fe02}",
            FLAG_TAGS[0],
        ] {
            assert_eq!(without_invisible(&format!("😀{carrier}!")), "😀!");
        }
    }

    #[test]
    fn writing_stays() {
        let scotland = format!("🏴{}", FLAG_TAGS[1]);
        for text in [
            &scotland,
            "❤\u{fe0f}\u{200d}🔥",
            "1\u{fe0f}\u{20e3}",
            "می\u{200c}روم",
            "葛\u{e0100}",
        ] {
            assert_eq!(without_invisible(text), text);
        }
        assert_eq!(without_invisible(&format!("{scotland}\u{e0068}")), scotland);
    }
}
