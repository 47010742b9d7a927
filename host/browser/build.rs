//! Joins the page script's modules into one function, since a browser cannot
//! import modules into an isolated world.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let page = Path::new("page");

    let mut modules = Vec::new();
    for folder in ["see", "gate", "act"] {
        modules.extend(scripts_in(&page.join(folder))?);
    }
    modules.push(page.join("api.js"));
    fs::write(out.join("isolated.js"), function(&modules, "install")?)?;
    fs::write(
        out.join("hooks.js"),
        function(&[page.join("main/hooks.js")], "hook")?,
    )?;
    fs::write(
        out.join("serialize.js"),
        function(&[page.join("main/serialize.js")], "serialize")?,
    )
}

fn scripts_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut scripts = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "js"));
    scripts.sort();
    Ok(scripts)
}

/// A function that holds the modules and passes its argument to `entry`. Every
/// frame parses it, so whole-line comments and indentation are left out.
fn function(modules: &[PathBuf], entry: &str) -> io::Result<String> {
    let mut body = String::new();
    for module in modules {
        let mut skip_to = None;
        for line in fs::read_to_string(module)?.lines().map(str::trim) {
            let starts = |prefix, end| line.starts_with(prefix).then_some(end);
            let comment_alone = !line.contains("*/") || line.ends_with("*/");
            skip_to = skip_to
                .or(starts("import ", ";"))
                .or(starts("/*", "*/").filter(|_| comment_alone));
            if skip_to.is_some() {
                skip_to = skip_to.filter(|end| !line.ends_with(end));
            } else if !line.is_empty() && !line.starts_with("//") {
                body.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
            }
        }
    }
    Ok(format!(
        "function (given) {{\n'use strict';\n{body}return {entry}(given);\n}}"
    ))
}
