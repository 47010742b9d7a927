//! Embeds every component in `components/`.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sha2::{Digest, Sha256};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("bundled.rs"), bundled(&root.join("components"))?)
}

/// Lists each component with its digest, so that startup hashes nothing.
fn bundled(folder: &Path) -> io::Result<String> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|extension| extension == "wasm")
        {
            paths.push(path);
        }
    }
    paths.sort();

    let mut list = String::from("&[\n");
    for path in paths {
        let name = path.file_stem().unwrap_or_default();
        let digest = format!("sha256:{}", hex::encode(Sha256::digest(fs::read(&path)?)));
        let _ = writeln!(
            list,
            "Bundled {{ name: {name:?}, digest: {digest:?}, bytes: include_bytes!({path:?}) }},"
        );
    }
    Ok(list + "]\n")
}
