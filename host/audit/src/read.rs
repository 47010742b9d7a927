//! Reading the log back, rotated files included.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use tabwarden_text::{MAX_DATA_MIB, read_lines};

use crate::log::{KEPT, rotated};
use crate::{AuditError, Record, VERSION};

#[derive(Debug, Default)]
pub struct Contents {
    /// The oldest first.
    pub records: Vec<Record>,
    /// The file and line of each line that is not a record, such as one that a crash cut short.
    pub damaged: Vec<(PathBuf, usize)>,
}

/// Reads the log at `path`, after its rotated files.
pub fn read(path: &Path) -> Result<Contents, AuditError> {
    let mut contents = Contents::default();
    let mut found = false;
    for file in (1..=KEPT)
        .rev()
        .map(|age| rotated(path, age))
        .chain([path.to_owned()])
    {
        match File::open(&file) {
            Ok(open) => {
                found = true;
                contents.add(&file, BufReader::new(open))?;
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && (found || file != path) => {}
            Err(cause) => return Err(AuditError::Read { path: file, cause }),
        }
    }
    Ok(contents)
}

impl Contents {
    fn add(&mut self, path: &Path, reader: impl BufRead) -> Result<(), AuditError> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u64,
        }
        for (index, line) in read_lines(reader, MAX_DATA_MIB).enumerate() {
            let line = line.map_err(|cause| AuditError::Read {
                path: path.to_owned(),
                cause,
            })?;
            let line = line
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(&line)
                .trim_ascii();
            match serde_json::from_slice::<Record>(line) {
                Ok(record) if record.version == VERSION => self.records.push(record),
                _ if line.is_empty() => {}
                _ => match serde_json::from_slice(line) {
                    Ok(Versioned { version }) if version > VERSION.into() => {
                        return Err(AuditError::Newer {
                            path: path.to_owned(),
                            line: index + 1,
                            version,
                        });
                    }
                    _ => self.damaged.push((path.to_owned(), index + 1)),
                },
            }
        }
        Ok(())
    }
}
