//! `tabwarden skill`.

use std::io::{self, Write};

use crate::status::Status;

pub fn run() -> anyhow::Result<Status> {
    io::stdout().write_all(include_bytes!("../../skills/tabwarden/SKILL.md"))?;
    Ok(Status::Done)
}
