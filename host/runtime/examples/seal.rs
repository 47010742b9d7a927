//! Seals plugins without the binary, which embeds them: `seal IN OUT [IN OUT ...]`.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let paths: Vec<String> = env::args().skip(1).collect();
    let (pairs @ [_, ..], []) = paths.as_chunks() else {
        eprintln!("usage: seal IN.wasm OUT.wasm [IN.wasm OUT.wasm ...]");
        return ExitCode::from(2);
    };
    for [input, output] in pairs {
        if let Err(error) = seal(input, output) {
            eprintln!("{input}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn seal(input: &str, output: &str) -> Result<(), Box<dyn Error>> {
    Ok(fs::write(
        output,
        tabwarden_runtime::seal(&fs::read(input)?, None, None)?,
    )?)
}
