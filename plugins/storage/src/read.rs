//! `list` and `get`.

use tabwarden_sdk::storage::{Entry, Kind};
use tabwarden_sdk::text::{clip, escaped_cost, length, plain, prefix, quote};
use tabwarden_sdk::types::ErrorKind;
use tabwarden_sdk::{Attributes, Error, Result};

use crate::format::{self, MASK, kind_name};
use crate::store::Store;

/// How many names one listing unmasks. Each is a red action, and may be a question to a person.
pub const MAX_UNMASKED_NAMES: usize = 20;

/// Room for a remark that says what was cut or left out.
const REMARK_CHARS: usize = 70;

const NEEDS_CREDENTIALS: &str = "A masked value may be a credential. Reading it takes the \
                                 `credentials` capability (force: true under the default policy).";

/// One kind's part of a listing.
struct Section {
    kind: Kind,
    heading: String,
    entries: Vec<Entry>,
}

pub fn list(store: &impl Store, kinds: &[Kind], filter: &str) -> Result<String> {
    let (listings, mut notes) = read_each(kinds, |kind| store.list(kind))?;
    let origin = listings.first().map_or("", |(_, first)| &first.origin);
    let mut lines = vec![format!("Storage of {}", plain(&clip(origin, 300)))];
    let lowercase = filter.to_lowercase();
    let mut sections = Vec::new();
    for (kind, listing) in listings {
        let (mut entries, total) = (listing.entries, listing.total as usize);
        let read = entries.len();
        entries.retain(|entry| entry.name.to_lowercase().contains(&lowercase));
        let mut heading = match filter {
            "" => format!("{}: {total}", kind_name(kind)),
            _ => format!("{}: {} of {total} match", kind_name(kind), entries.len()),
        };
        if read < total {
            heading += &format!(" (only the first {read} were read; get finds any name)");
        }
        sections.push(Section {
            kind,
            heading,
            entries,
        });
    }
    notes.extend(unmask(store, &mut sections)?);

    let line = |kind, entry| format!("- {}", format::preview(kind, entry));
    let bodies: Vec<Vec<_>> = sections
        .iter()
        .map(|section| {
            section
                .entries
                .iter()
                .map(|e| line(section.kind, e))
                .collect()
        })
        .collect();
    let headings = sections
        .iter()
        .map(|section| length(&section.heading) + 1 + REMARK_CHARS);
    let fixed = format::cost(&lines) + format::cost(&notes) + headings.sum::<usize>();
    let needs: Vec<_> = bodies.iter().map(|body| format::cost(body)).collect();
    let shares = format::share(store.budget().saturating_sub(fixed), &needs);
    for ((section, body), room) in sections.into_iter().zip(bodies).zip(shares) {
        lines.push(section.heading);
        lines.extend(truncate(body, room, " Narrow the list with kind or name."));
    }
    lines.extend(notes);
    Ok(lines.join("\n"))
}

/// Fills in the masked values that the call may read. Returns a note if some stay masked.
fn unmask(store: &impl Store, sections: &mut [Section]) -> Result<Option<String>> {
    let mut read = Vec::new();
    for Section { kind, entries, .. } in sections {
        for at in 0..entries.len() {
            let key = (*kind, entries[at].name.clone());
            if *kind == Kind::Indexeddb || entries[at].value.is_some() || read.contains(&key) {
                continue;
            }
            if read.len() == MAX_UNMASKED_NAMES {
                return Ok(Some(format!(
                    "A list unmasks at most {MAX_UNMASKED_NAMES} names. Use get for the others."
                )));
            }
            let Some(unmasked) = store.get_unmasked(*kind, &key.1)? else {
                return Ok(Some(NEEDS_CREDENTIALS.into()));
            };
            for found in unmasked {
                if let Some(entry) = entries.iter_mut().find(|entry| is_same(entry, &found)) {
                    *entry = found;
                }
            }
            read.push(key);
        }
    }
    Ok(None)
}

/// Cookies with one name differ in where they are sent.
fn is_same(a: &Entry, b: &Entry) -> bool {
    let agree = |key| a.attributes.attribute(key) == b.attributes.attribute(key);
    a.name == b.name && ["domain", "path", "partitioned"].into_iter().all(agree)
}

pub fn get(store: &impl Store, kinds: &[Kind], name: &str) -> Result<String> {
    let (results, mut notes) = read_each(kinds, |kind| store.get(kind, name))?;
    let (mut found, mut refused) = (Vec::new(), false);
    for (kind, mut entries) in results {
        if entries.iter().any(|entry| entry.value.is_none()) {
            match store.get_unmasked(kind, name)? {
                Some(unmasked) => entries = unmasked,
                None => refused = true,
            }
        }
        found.extend(entries.into_iter().map(|entry| (kind, entry)));
    }
    if found.is_empty() {
        let place = match kinds {
            [kind] => format!(" in {}", kind_name(*kind)),
            _ => String::new(),
        };
        let nearest = format::nearest(name, &all_entries(store, kinds)?);
        let message = format!(
            "Found no entry named {}{place}. {nearest}",
            format::name(name)
        );
        notes.insert(0, message);
        return Err(Error::invalid(notes.join("\n")));
    }
    notes.extend(refused.then(|| NEEDS_CREDENTIALS.into()));

    let room = store
        .budget()
        .saturating_sub(format::cost(&notes) + REMARK_CHARS);
    let mut lines = truncate(with_values(&found, room), room, "");
    lines.extend(notes);
    Ok(lines.join("\n"))
}

/// A line for each entry, with as much of its value as fits.
fn with_values(found: &[(Kind, Entry)], room: usize) -> Vec<String> {
    let heads: Vec<_> = found
        .iter()
        .map(|(kind, entry)| format!("{} {}: ", kind_name(*kind), format::summary(*kind, entry)))
        .collect();
    let whole: Vec<_> = found
        .iter()
        .map(|(_, entry)| entry.value.as_deref().map_or(MASK.into(), quote))
        .collect();
    let needs: Vec<_> = whole.iter().map(|value| length(value)).collect();
    let shares = format::share(room.saturating_sub(format::cost(&heads)), &needs);
    let line = |at: usize| match &found[at].1.value {
        Some(value) if needs[at] > shares[at].max(REMARK_CHARS) => {
            let start = prefix(value, shares[at].saturating_sub(REMARK_CHARS), escaped_cost);
            let (shown, all) = (start.chars().count(), value.chars().count());
            format!(
                "{}{} (cut to the first {shown} of {all} characters)",
                heads[at],
                quote(start)
            )
        }
        _ => format!("{}{}", heads[at], whole[at]),
    };
    (0..found.len()).map(line).collect()
}

/// The lines that fit in `room`, then one that counts the others.
fn truncate(mut lines: Vec<String>, room: usize, advice: &str) -> Vec<String> {
    let left_out = lines.split_off(format::fitting(&lines, room)).len();
    if left_out > 0 {
        lines.push(format!("{left_out} more did not fit.{advice}"));
    }
    lines
}

/// The entries of these kinds, to suggest names from.
pub fn all_entries(store: &impl Store, kinds: &[Kind]) -> Result<Vec<(Kind, Entry)>> {
    let (listings, _) = read_each(kinds, |kind| store.list(kind))?;
    let mut all = Vec::new();
    for (kind, listing) in listings {
        all.extend(listing.entries.into_iter().map(|entry| (kind, entry)));
    }
    Ok(all)
}

/// Each kind that was read with its result, and a line for each that was not.
type Readings<T> = (Vec<(Kind, T)>, Vec<String>);

/// Reads each kind. One that fails does not hide the others, unless the policy refused it.
fn read_each<T>(kinds: &[Kind], read: impl Fn(Kind) -> Result<T>) -> Result<Readings<T>> {
    let (mut results, mut failures) = (Vec::new(), Vec::new());
    for &kind in kinds {
        match read(kind) {
            Ok(result) => results.push((kind, result)),
            Err(error) if error.kind == ErrorKind::Denied => return Err(error),
            Err(error) => failures.push((kind, error)),
        }
    }
    if let ([], [(_, error), ..]) = (&results[..], &failures[..]) {
        return Err(error.clone());
    }
    let note = |(kind, error): &(Kind, Error)| {
        let reason = plain(&clip(&error.to_string(), 300));
        format!("Could not read {}. {reason}", kind_name(*kind))
    };
    Ok((results, failures.iter().map(note).collect()))
}
