//! What a plugin gets in place of a token or a path of the host.
//!
//! A placeholder is random, so that no page can write one, and at least as long
//! as its value, so that a result that fits its budget still does afterwards.

use parking_lot::Mutex;
use tabwarden_text as text;

use crate::random;

/// Guards the placeholders of one call, each with its value.
#[derive(Default)]
pub struct Placeholders(Mutex<Vec<(String, String)>>);

impl Placeholders {
    /// Returns the same placeholder for the same value throughout a call.
    pub fn hide(&self, value: &str) -> String {
        let mut all = self.0.lock();
        if let Some((placeholder, _)) = all.iter().find(|(_, known)| known == value) {
            return placeholder.clone();
        }
        let width = text::length(&escaped(value));
        let placeholder = format!("{:_<width$}", format!("tw{}", random::hex::<8>()));
        all.push((placeholder.clone(), value.into()));
        placeholder
    }

    /// Restores `value` alone, and only at the start. If a token were restored
    /// in a path, the name of the file that was written would give it away.
    pub fn restore_prefix(&self, text: &str, value: &str) -> String {
        let all = self.0.lock();
        let known = all.iter().find(|(_, known)| known == value);
        let rest = known.and_then(|(placeholder, _)| text.strip_prefix(placeholder));
        rest.map_or_else(|| text.into(), |rest| format!("{value}{rest}"))
    }

    pub fn restore(&self, mut text: String, is_json: bool) -> String {
        for (placeholder, value) in self.0.lock().iter() {
            if text.contains(placeholder) {
                text = text.replace(
                    placeholder,
                    &if is_json {
                        escaped(value)
                    } else {
                        value.clone()
                    },
                );
            }
        }
        text
    }
}

fn escaped(value: &str) -> String {
    let quoted = serde_json::Value::from(value).to_string();
    quoted[1..quoted.len() - 1].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_comes_back_valid_in_json_and_no_longer() {
        let placeholders = Placeholders::default();
        let path = r#"C:\Users\"Zoë"\AppData\Local\tabwarden"#;
        let json = format!(r#"{{"path":"{}/a.png"}}"#, placeholders.hide(path));
        assert!(!json.contains("Users"));

        let restored = placeholders.restore(json.clone(), true);
        assert!(text::length(&restored) <= json.len());
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&restored).unwrap()["path"],
            format!("{path}/a.png")
        );
    }
}
