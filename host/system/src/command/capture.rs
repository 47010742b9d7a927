//! A command's output: bounded, and without the workspace's place on the host.

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};

pub(super) struct Capture {
    limit: usize,
    /// Guards what has been read so far.
    state: Mutex<Captured>,
}

#[derive(Default)]
struct Captured {
    kept: Vec<u8>,
    dropped: usize,
}

impl Capture {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            state: Mutex::default(),
        }
    }

    /// Reads on past the limit, so that the command never blocks on a full pipe.
    pub async fn drain(&self, stream: Option<impl AsyncRead + Unpin>) {
        let Some(mut stream) = stream else { return };
        let mut chunk = vec![0; 16 << 10];
        while let Ok(size @ 1..) = stream.read(&mut chunk).await {
            let mut state = self.state.lock();
            let kept = size.min(self.limit - state.kept.len());
            state.kept.extend_from_slice(&chunk[..kept]);
            state.dropped += size - kept;
        }
    }

    /// The last whole line that has some text, if it is a short one.
    pub fn last_line(&self) -> Option<String> {
        let state = self.state.lock();
        let mut lines = state.kept.rsplit(|byte| *byte == b'\n').skip(1).take(10);
        let line = lines.find(|line| line.iter().any(u8::is_ascii_alphanumeric))?;
        (line.len() < 1000).then(|| String::from_utf8_lossy(line).into_owned())
    }

    pub fn into_text(self) -> String {
        let Captured { kept, dropped } = self.state.into_inner();
        let text = String::from_utf8_lossy(&kept);
        match dropped {
            0 => text.into_owned(),
            _ => format!("{text}\n[{dropped} more bytes were dropped]"),
        }
    }
}

/// Writes `.` for a folder wherever a path starts with it, in JSON too.
pub(super) fn relative_to(folder: &str, text: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let replace = |folder: &str, text: &str| {
        let mut result = String::with_capacity(text.len());
        let mut copied = 0;
        for (start, _) in text.match_indices(folder) {
            let end = start + folder.len();
            // In JSON, a line break before the path reads as a letter.
            let before = &text[..start];
            if (!before.ends_with(is_name) || before.ends_with("\\n"))
                && !text[end..].starts_with(is_name)
            {
                result.push_str(&text[copied..start]);
                result.push('.');
                copied = end;
            }
        }
        result + &text[copied..]
    };
    let text = replace(folder, text);
    match folder.contains('\\') {
        true => replace(&folder.replace('\\', "\\\\"), &text),
        false => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_folder_becomes_a_dot() {
        assert_eq!(
            relative_to(
                "/app",
                r#"{"root":"/app","at":"x\n/app/a.js /apple /src/app/b.js"}"#
            ),
            r#"{"root":".","at":"x\n./a.js /apple /src/app/b.js"}"#,
        );
        assert_eq!(relative_to(r"C:\app", r#""C:\\app\\a.js""#), r#"".\\a.js""#);
    }

    #[tokio::test]
    async fn output_past_the_limit_is_counted() {
        let capture = Capture::new(8);
        capture.drain(Some(&b"one\ntwo\nthree\n"[..])).await;
        assert_eq!(capture.last_line().as_deref(), Some("two"));
        assert_eq!(
            capture.into_text(),
            "one\ntwo\n\n[6 more bytes were dropped]"
        );
    }
}
