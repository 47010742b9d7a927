//! What a plugin may add to a command's `argv`.

use std::path::Path;

use tabwarden_policy::Command;

use crate::error::SystemError;
use crate::files::{FileUse, Files};

const MAX_ARGUMENTS: usize = 200;
const MAX_ARGUMENT_BYTES: usize = 8 << 10;

pub enum Argument {
    /// Inside the workspace.
    Path(String),
    /// A name that the command's `options` lists, with its value.
    Option(String, String),
}

pub fn argv(
    command: &Command,
    arguments: &[Argument],
    files: &Files<'_>,
) -> Result<Vec<String>, SystemError> {
    if arguments.len() > MAX_ARGUMENTS {
        return Err(SystemError::Invalid(format!(
            "A command takes at most {MAX_ARGUMENTS} arguments."
        )));
    }
    let mut argv = command.argv.clone();
    for argument in arguments {
        let (Argument::Path(text) | Argument::Option(_, text)) = argument;
        if text.len() > MAX_ARGUMENT_BYTES || text.contains('\0') {
            return Err(SystemError::Invalid(format!(
                "A command's argument is at most {MAX_ARGUMENT_BYTES} bytes, with no NUL."
            )));
        }
        argv.push(match argument {
            Argument::Option(name, value) => {
                command.option(name, value).map_err(SystemError::Refused)?
            }
            Argument::Path(path) => {
                let relative = files.folders.workspace_path(Path::new(path));
                path_argument(&relative.map_err(|error| {
                    error.explain(FileUse::CommandArgument, path, &files.about_workspace())
                })?)
            }
        });
    }
    Ok(argv)
}

/// With forward slashes, and never read as a flag or as a file of further arguments.
fn path_argument(relative: &Path) -> String {
    let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
    let path = names.join("/");
    match path.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        true => path,
        false => format!("./{path}"),
    }
}
