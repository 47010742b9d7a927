//! Generates the types from `protocol.pdl`.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=protocol.pdl");
    chromiumoxide_pdl::build::compile_pdls(&["protocol.pdl"])
}
