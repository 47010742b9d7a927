//! Reading and writing, with errors that name the file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tabwarden_text::{MAX_DATA_MIB, MAX_TEXT_MIB, read_file};

use crate::Error;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_file(path, MAX_DATA_MIB).map_err(Error::io("read", path))
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let text = |bytes| String::from_utf8(bytes).map_err(io::Error::other);
    (read_file(path, MAX_TEXT_MIB).and_then(text)).map_err(Error::io("read", path))
}

/// Reads a file that a person wrote, however their editor saved it.
pub fn read_decoded(path: &Path) -> Result<String, Error> {
    let decoded = tabwarden_text::decode(&read(path)?);
    // A guess at the code page would change a value unseen. In a comment, nothing is at stake.
    let is_garbled = |line: &str| line.contains('\u{fffd}') && !line.trim_start().starts_with('#');
    let problem = match decoded.text.lines().position(is_garbled) {
        Some(index) if decoded.malformed => Some(format!(
            "Line {} has a character that is not in UTF-8 or UTF-16. Save the file as UTF-8.",
            index + 1
        )),
        _ if path.extension().is_some_and(|it| it == "toml") => pasted_mistake(&decoded.text),
        _ => None,
    };
    problem.map_or(Ok(decoded.text), |problem| {
        Err(Error::bad_file(path, problem))
    })
}

/// What a paste from a page or a chat has left in TOML, which a parser's message would not name.
fn pasted_mistake(text: &str) -> Option<String> {
    let span = text.parse::<toml::Table>().err()?.span()?;
    let before = text.bytes().take(span.start);
    let index = before.filter(|byte| *byte == b'\n').count();
    let line = text.lines().nth(index)?;
    let fix = if line.starts_with("```") {
        "a Markdown fence. Remove that line"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "a no-break or other special space. Type a plain space in its place"
    } else if line.contains(['“', '”', '‘', '’']) {
        "curly quotes. Put a value between straight ones"
    } else {
        return None;
    };
    Some(format!(
        "Line {} is not valid TOML, and has {fix}.",
        index + 1
    ))
}

/// A folder's entries in order. A folder that does not exist has none.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
    let mut paths: Vec<_> = match listed {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listed => listed.map_err(Error::io("list", folder))?,
    };
    paths.sort();
    Ok(paths)
}

/// Replaces a file in one step, so that a server that watches it never loads half of it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let path = std::path::absolute(path)?;
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        // A temporary file is private by default, and this one must get the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(Error::io("write", path))
}

/// Removes a generated folder, if it is there.
pub(crate) fn clear(folder: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::io("remove", folder)),
    }
}

/// Leaves a file alone if it is up to date, since compilers go by its time.
pub(crate) fn refresh(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    write_atomically(path, text.as_bytes())
}
