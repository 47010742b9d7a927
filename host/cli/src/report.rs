//! A call's outcome as the command line prints it.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use serde::{Deserialize, Serialize};
use tabwarden_runtime::{Content, Outcome};

use crate::status::Status;

#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    status: Status,
    texts: Vec<String>,
    /// What went wrong around the call, which ends the command with [`Status::Usage`].
    error: Option<String>,
}

impl Report {
    /// Saves each image in `output`, and names its file.
    pub fn of(outcome: &Outcome, output: &Path) -> Self {
        let mut report = Self {
            status: Status::of(outcome),
            texts: Vec::new(),
            error: None,
        };
        for content in &outcome.content {
            match content {
                Content::Text(text) => report.texts.push(text.trim_end().into()),
                Content::Image { mime_type, data } => match save_image(output, mime_type, data) {
                    Ok(path) => report.texts.push(format!("Image: {}", path.display())),
                    Err(error) => {
                        report.error = Some(format!(
                            "Cannot save the image in {}. Name another folder with --output: {error}",
                            output.display()
                        ));
                    }
                },
            }
        }
        report
    }

    pub fn error(message: impl ToString) -> Self {
        Self {
            status: Status::Usage,
            texts: Vec::new(),
            error: Some(message.to_string()),
        }
    }

    /// Prints a result on stdout, or a failure on stderr. A refusal is JSON, so it is a result.
    pub fn print(self) -> anyhow::Result<Status> {
        for text in self.texts {
            match self.status {
                Status::Done | Status::Refused => writeln!(io::stdout(), "{text}")?,
                Status::Failed | Status::Usage => errln!("{text}"),
            }
        }
        self.error
            .map_or(Ok(self.status), |error| Err(anyhow!(error)))
    }
}

/// Saves under the first free number, so that nothing is overwritten.
fn save_image(folder: &Path, mime_type: &str, data: &[u8]) -> io::Result<PathBuf> {
    // A plugin chooses the type, so it never goes into the name as it is.
    let extension = match mime_type {
        "image/png" => "png",
        "image/jpeg" => "jpg",
        "image/webp" => "webp",
        "image/gif" => "gif",
        _ => "bin",
    };
    fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = std::path::absolute(folder.join(format!("image-{number}.{extension}")))?;
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(data).map(|()| path),
        }
    }
}
