//! The person at the keyboard: the prompt, approvals and progress.

use std::{
    fs::File,
    io::{self, BufReader, IsTerminal},
};

use futures::{FutureExt, future::BoxFuture};
use indicatif::ProgressBar;
use tabwarden_runtime::{Answer, Client, Question};
use tabwarden_text::{MAX_TEXT_MIB, read_line};
use tokio::task::JoinHandle;

/// Where to read an answer when stdin holds something else.
const TERMINAL_DEVICE: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

#[derive(Default)]
pub struct Terminal {
    /// A read cannot be interrupted. One that its caller gave up on is left for the next caller,
    /// which would otherwise lose a line to it.
    reading: tokio::sync::Mutex<Option<JoinHandle<io::Result<Vec<u8>>>>>,
    spinner: parking_lot::Mutex<Option<ProgressBar>>,
}

impl Terminal {
    /// The next line with its line end, or nothing at the end of the input.
    pub async fn ask(&self, prompt: &str) -> io::Result<Vec<u8>> {
        let mut reading = self.reading.lock().await;
        self.end_progress();
        crate::print::prompt(prompt);
        let line = reading
            .get_or_insert_with(|| tokio::task::spawn_blocking(read_answer))
            .await;
        *reading = None;
        line?
    }

    /// Asks a question whose default is no.
    pub async fn confirm(&self, question: &str) -> io::Result<bool> {
        let line = self.ask(&format!("{question} [y/N] ")).await?;
        Ok(is_choice(&line, "yes"))
    }

    pub fn end_progress(&self) {
        if let Some(spinner) = self.spinner.lock().take() {
            spinner.finish_and_clear();
        }
    }
}

/// Whether a line is this word or its first letter.
fn is_choice(line: &[u8], word: &str) -> bool {
    let is_typed = |choice: &str| line.trim_ascii().eq_ignore_ascii_case(choice.as_bytes());
    is_typed(word) || is_typed(&word[..1])
}

fn read_answer() -> io::Result<Vec<u8>> {
    match io::stdin().is_terminal() {
        true => read_line(io::stdin().lock(), MAX_TEXT_MIB),
        false => read_line(BufReader::new(File::open(TERMINAL_DEVICE)?), MAX_TEXT_MIB),
    }
}

impl Client for Terminal {
    fn approve(&self, question: Question) -> BoxFuture<'_, Answer> {
        async move {
            // Nobody would see the question, and a piped "y" is not a person.
            if !io::stderr().is_terminal() {
                return Answer::Unavailable(Some("there is no terminal".into()));
            }
            let can_remember = !question.kinds.is_empty();
            let choices = if can_remember {
                "[y/N, or r to approve and remember]"
            } else {
                "[y/N]"
            };
            match self.ask(&format!("{question}\n{choices} ")).await {
                Ok(line) if line.is_empty() => Answer::Cancelled,
                Ok(line) if is_choice(&line, "yes") => Answer::Approved,
                Ok(line) if can_remember && is_choice(&line, "remember") => Answer::Remembered,
                Ok(_) => Answer::Declined,
                Err(error) => {
                    Answer::Unavailable(Some(format!("the terminal cannot be read ({error})")))
                }
            }
        }
        .boxed()
    }

    fn progress(&self, message: &str) {
        // It would overwrite an open question.
        if self.reading.try_lock().is_ok() {
            self.spinner
                .lock()
                .get_or_insert_with(ProgressBar::new_spinner)
                .set_message(message.to_owned());
        }
    }
}
