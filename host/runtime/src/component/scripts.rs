//! The scripts that a plugin declares: a custom section with one digest on each line.

use tabwarden_policy::is_script_digest;

use super::ComponentError;

pub(super) const SECTION: &str = "tabwarden:scripts";
const MAX_SCRIPTS: usize = 256;

/// Anyone can write a section, so it is checked in full each time that it is read.
pub(super) fn decode(sections: &[&[u8]]) -> Result<Vec<String>, ComponentError> {
    let damaged = |problem| ComponentError::Damaged(format!("its list of scripts {problem}"));
    let mut digests: Vec<String> = Vec::new();
    for section in sections {
        for line in String::from_utf8_lossy(section).lines() {
            if !is_script_digest(line) {
                return Err(damaged("has a line that is no digest".to_owned()));
            }
            if !digests.iter().any(|known| known == line) {
                digests.push(line.into());
            }
            if digests.len() > MAX_SCRIPTS {
                return Err(damaged(format!("has more than {MAX_SCRIPTS}")));
            }
        }
    }
    Ok(digests)
}
