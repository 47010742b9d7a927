//! The files and folders of one upload, in the shape that their receiver takes.

use std::collections::HashSet;

use tabwarden_access::{Action, Error, Listing, Result, Upload, UploadFile};

use crate::bindings::wit::files::Given;

/// The folder that holds loose files for a receiver that takes only a folder.
const WRAPPER: &str = "upload";

pub struct Payload {
    /// As the caller gave them.
    paths: Vec<String>,
    /// Each name, and the size unless it is a folder.
    named: Vec<(String, Option<u64>)>,
    /// The path and size of each file.
    files: Vec<(String, u64)>,
    left_out: u32,
    is_wrapped: bool,
    /// Until they are staged.
    uploads: Vec<Upload>,
}

impl Payload {
    pub fn new(listings: Vec<Listing>) -> Result<Self> {
        if listings.is_empty() {
            return Err(Error::Invalid("Name at least one file to upload.".into()));
        }
        let mut payload = Self {
            paths: Vec::new(),
            named: Vec::new(),
            files: Vec::new(),
            left_out: 0,
            is_wrapped: false,
            uploads: Vec::new(),
        };
        for listing in listings {
            let size =
                (!listing.is_folder).then(|| listing.files.iter().map(|file| file.size).sum());
            payload.paths.push(listing.path.to_string_lossy().into());
            payload.named.push((listing.name.clone(), size));
            payload.left_out += listing.left_out;
            let files = listing.files.into_iter().map(|file| {
                payload.files.push((file.path.clone(), file.size));
                UploadFile {
                    path: file.path,
                    open: file.open,
                }
            });
            let (name, files) = (listing.name, files.collect());
            payload.uploads.push(Upload { name, files });
        }
        Ok(payload)
    }

    pub fn has_folder(&self) -> bool {
        self.named.iter().any(|(_, size)| size.is_none())
    }

    /// Fails if the receiver cannot take all of it.
    pub fn fit(&mut self, receiver: &str, takes_folder: bool, takes_many: bool) -> Result<()> {
        let count = self.named.len();
        match takes_folder {
            true if count == 1 && self.has_folder() => Ok(()),
            true => self.wrap(receiver),
            false if self.has_folder() => Err(Error::Invalid(format!(
                "{receiver} takes files, and no folder. Name the files in it."
            ))),
            false if count > 1 && !takes_many => Err(Error::Invalid(format!(
                "{receiver} takes one file, and {count} were given."
            ))),
            false => Ok(()),
        }
    }

    fn wrap(&mut self, receiver: &str) -> Result<()> {
        let mut names = HashSet::new();
        if let Some((name, _)) = self.named.iter().find(|(name, _)| !names.insert(name)) {
            return Err(Error::Invalid(format!(
                "{receiver} takes one folder, which cannot hold {name:?} twice. Name a folder that holds both."
            )));
        }
        let files = self.uploads.drain(..).flat_map(|upload| upload.files);
        let files = files.map(|file| UploadFile {
            path: format!("{WRAPPER}/{}", file.path),
            ..file
        });
        let (name, files) = (WRAPPER.into(), files.collect());
        self.uploads.push(Upload { name, files });
        self.is_wrapped = true;
        Ok(())
    }

    /// The path and size of each file that a file input must then hold.
    pub fn expected(&self) -> Vec<(String, u64)> {
        let place = |path: &String| match self.is_wrapped {
            true => format!("{WRAPPER}/{path}"),
            false => path.clone(),
        };
        let files = self.files.iter();
        files.map(|(path, size)| (place(path), *size)).collect()
    }

    /// What a drop must carry.
    pub fn named(&self) -> &[(String, Option<u64>)] {
        &self.named
    }

    /// Starts the step, which ends with the receiver.
    pub fn verb(&self) -> String {
        let names: Vec<&String> = self.named.iter().map(|(name, _)| name).collect();
        format!("upload {names:?} to")
    }

    pub fn logged(&self, via: Option<&str>) -> Action {
        let via = match via {
            _ if self.is_wrapped => Some("made-folder"),
            Some("drop") if self.has_folder() => Some("folder-drop"),
            other => other,
        };
        Action::Upload {
            paths: self.paths.clone(),
            via: via.map(String::from),
        }
    }

    pub fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.uploads)
    }

    pub fn given(self, dropped: bool, checked: bool) -> Given {
        Given {
            files: self.files.into_iter().map(|(path, _)| path).collect(),
            left_out: self.left_out,
            dropped,
            checked,
        }
    }
}
