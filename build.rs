//! Lists the pictures to compile in, and notices new migrations, which `sqlx::migrate!` cannot.

use std::path::Path;
use std::{env, fs, io};

/// The SVG files under a folder, by their paths from `content/`.
fn drawings(folder: &str, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new("content").join(folder))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            drawings(&path, found)?;
        } else if path.ends_with(".svg") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-changed=migrations");
    let mut paths = Vec::new();
    for folder in ["adventures", "art"] {
        println!("cargo:rerun-if-changed=content/{folder}");
        drawings(folder, &mut paths)?;
    }
    paths.sort();
    let entry = |path| {
        format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/content/\", {path:?}))),\n")
    };
    let list: String = paths.iter().map(entry).collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("art.rs"), format!("&[{list}]"))
}
