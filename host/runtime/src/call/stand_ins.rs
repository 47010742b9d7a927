//! What a plugin gets in place of a token or a path of the host.
//!
//! A stand-in is random, so that no page can write one, and at least as long
//! as its value, so that a result that fits its budget still does afterwards.

use crate::{random, text};

#[derive(Default)]
pub(super) struct StandIns(Vec<(String, String)>);

impl StandIns {
    /// Gives the same stand-in for the same value throughout a call.
    pub fn hide(&mut self, value: &str) -> String {
        if let Some((stand_in, _)) = self.0.iter().find(|(_, known)| known == value) {
            return stand_in.clone();
        }
        let width = text::length(&escaped(value));
        let stand_in = format!("{:_<width$}", format!("tw{}", random::hex::<8>()));
        self.0.push((stand_in.clone(), value.into()));
        stand_in
    }

    /// Restores `value` alone, and only at the start. If a token were restored
    /// in a path, the name of the file that was written would give it away.
    pub fn restore_prefix(&self, text: &str, value: &str) -> String {
        let known = self.0.iter().find(|(_, known)| known == value);
        let rest = known.and_then(|(stand_in, _)| text.strip_prefix(stand_in));
        rest.map_or_else(|| text.into(), |rest| format!("{value}{rest}"))
    }

    pub fn restore(&self, mut text: String, is_json: bool) -> String {
        for (stand_in, value) in &self.0 {
            if text.contains(stand_in) {
                text = text.replace(
                    stand_in,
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
        let mut stand_ins = StandIns::default();
        let path = r#"C:\Users\"Zoë"\AppData\Local\tabwarden"#;
        let json = format!(r#"{{"path":"{}/a.png"}}"#, stand_ins.hide(path));
        assert!(!json.contains("Users"));

        let restored = stand_ins.restore(json.clone(), true);
        assert!(text::length(&restored) <= json.len());
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&restored).unwrap()["path"],
            format!("{path}/a.png")
        );
    }
}
