//! The name that a function has in its source. A map names places and not functions, so this finds
//! where the running one is declared.

use super::map::Map;

/// How far before a place its function may begin, in characters.
const MAX_REACH: usize = 50_000;
/// How many declarations of one name are tried, and how long a list of parameters may be.
const MAX_DECLARATIONS: usize = 20;
const MAX_PARAMETER_CHARS: usize = 1000;
/// A name this short is taken for a minifier's.
const MINIFIED_CHARS: usize = 2;

/// A script with one byte for each UTF-16 unit, in which a map counts its columns.
#[derive(Default)]
pub struct Code {
    units: Vec<u8>,
    line_starts: Vec<u32>,
}

impl Code {
    pub fn new(source: &str) -> Self {
        let (mut units, mut line_starts) = (Vec::with_capacity(source.len()), vec![0]);
        for unit in source.encode_utf16() {
            units.push(u8::try_from(unit).ok().filter(u8::is_ascii).unwrap_or(b'_'));
            if matches!(unit, 0x0a | 0x2028 | 0x2029) {
                line_starts.push(units.len() as u32);
            }
        }
        Self { units, line_starts }
    }

    pub fn size(&self) -> usize {
        self.units.len() + self.line_starts.len() * size_of::<u32>()
    }

    /// The line and the column of the name in the declaration of the function around a place.
    fn declaration(&self, name: &str, line: u32, column: u32) -> Option<(u32, u32)> {
        let end = *self.line_starts.get(line as usize)? as usize + column as usize;
        let (units, name) = (&self.units, name.as_bytes());
        (end < units.len()).then_some(())?;
        let is_declared = |&at: &usize| {
            units[at] == name[0]
                && (units[at..].strip_prefix(name)).is_some_and(|it| declares(&units[..at], it))
        };
        let before = (end.saturating_sub(MAX_REACH)..=end).rev();
        let mut declarations = before.filter(is_declared).take(MAX_DECLARATIONS);
        let at = declarations.find(|&at| stays_open(&units[at..end]))? as u32;
        let line = self.line_starts.partition_point(|start| *start <= at) - 1;
        Some((line as u32, at - self.line_starts[line]))
    }
}

/// `shown` is the name in the stack, such as `async HTMLButtonElement.t`.
pub fn original_name(
    map: &Map,
    code: &Code,
    shown: &str,
    line: u32,
    column: u32,
) -> Option<String> {
    let shown = shown.split(" [as ").next()?;
    let name = shown.rsplit(['.', ' ']).next()?;
    (!name.is_empty() && name.bytes().all(is_word) && name != "eval").then_some(())?;
    let declared = code.declaration(name, line, column);
    let declared = declared.and_then(|(line, column)| map.entry(line, column));
    if let Some(renamed) = declared.filter(|it| it.is_exact).and_then(|it| it.name) {
        return Some(renamed.into());
    }
    let content = map.entry(line, column)?.content;
    let is_written = name.len() > MINIFIED_CHARS && content.is_none_or(|it| it.contains(name));
    is_written.then(|| name.into())
}

fn is_word(unit: u8) -> bool {
    unit.is_ascii_alphanumeric() || matches!(unit, b'_' | b'$')
}

/// Whether the word between these is `function NAME` or `NAME = …`.
fn declares(before: &[u8], after: &[u8]) -> bool {
    let is_in_word = |unit: Option<&u8>| unit.is_some_and(|unit| is_word(*unit));
    if is_in_word(before.last()) || is_in_word(after.first()) {
        return false;
    }
    let before = before.trim_ascii_end();
    let before = before.strip_suffix(b"*").unwrap_or(before).trim_ascii_end();
    if before.ends_with(b"function") || before.ends_with(b"class") {
        return true;
    }
    let Some(value) = after.trim_ascii_start().strip_prefix(b"=") else {
        return false;
    };
    let value = value.trim_ascii_start();
    let value = (value.strip_prefix(b"async").unwrap_or(value)).trim_ascii_start();
    let parameters = match value.first() {
        Some(b'(') => closing(value).map_or(0, |at| at + 1),
        _ => value.iter().take_while(|unit| is_word(**unit)).count(),
    };
    value.starts_with(b"function")
        || value.starts_with(b"class")
        || (parameters > 0 && value[parameters..].trim_ascii_start().starts_with(b"=>"))
}

/// How deep in brackets each unit leaves the text. Those in strings count too, which can cost a name.
fn depths(units: &[u8]) -> impl Iterator<Item = (u8, i32)> {
    units.iter().scan(0, |depth, &unit| {
        *depth += i32::from(b"([{".contains(&unit)) - i32::from(b")]}".contains(&unit));
        Some((unit, *depth))
    })
}

fn closing(units: &[u8]) -> Option<usize> {
    (depths(units).take(MAX_PARAMETER_CHARS)).position(|(_, depth)| depth == 0)
}

/// Whether the function that is declared at the start has not ended by the end.
fn stays_open(units: &[u8]) -> bool {
    !depths(units).any(|(unit, depth)| depth < 0 || (depth == 0 && b",;}".contains(&unit)))
}
