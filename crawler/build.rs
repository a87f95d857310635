//! Lists the files of `runtime/` for `src/bundle/runtime.rs` to embed. Their names hold hashes, so no
//! source file can name them.

use std::{env, fs, io, path::PathBuf};

/// Not for the browser: it says where the folder's files come from.
const STAMP: &str = "GENERATED.json";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let mut names = fs::read_dir("runtime")?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| name != STAMP && !name.starts_with('.'));
    names.sort();
    let entries: Vec<String> = names
        .iter()
        .map(|name| {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/runtime/", {name:?})"#);
            format!("({name:?}, include_bytes!({path}))")
        })
        .collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(
        out.join("runtime.rs"),
        format!("&[{}]", entries.join(",\n")),
    )
}
