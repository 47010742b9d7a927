//! Reading a file or a stream up to a limit, so that a wrong path such as a device fails quickly.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

/// For what a person writes: a policy, a flow, a manifest, a script, a line of input.
pub const MAX_TEXT_MIB: u64 = 16;
/// For what a program writes: a plugin, a login, a log's line.
pub const MAX_DATA_MIB: u64 = 256;

pub fn read_file(path: impl AsRef<Path>, max_mib: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check(file.metadata()?.len(), max_mib)?;
    read_all(file, max_mib)
}

pub fn read_all(input: impl Read, max_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = input.take((max_mib << 20) + 1).read_to_end(&mut bytes)?;
    check(length as u64, max_mib).map(|()| bytes)
}

/// A line with its end, or nothing at the end of the input.
pub fn read_line(input: impl BufRead, max_mib: u64) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    let length = (input.take((max_mib << 20) + 1)).read_until(b'\n', &mut line)?;
    check(length as u64, max_mib).map(|()| line)
}

/// Each line with its end, until the input ends.
pub fn read_lines(
    mut input: impl BufRead,
    max_mib: u64,
) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::repeat_with(move || read_line(&mut input, max_mib))
        .take_while(|line| !line.as_ref().is_ok_and(Vec::is_empty))
}

fn check(bytes: u64, max_mib: u64) -> io::Result<()> {
    match bytes > max_mib << 20 {
        true => Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is over the limit of {max_mib} MiB"),
        )),
        false => Ok(()),
    }
}
