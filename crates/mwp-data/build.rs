//! Lists the story files, so that a new one needs no line of code.

use std::{env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=stories");
    let mut code = String::new();
    for language in ["en", "zh"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("stories").join(language);
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "txt"));
        // The shared lists come first.
        paths.sort_by_key(|path| (!path.ends_with("words.txt"), path.clone()));
        _ = write!(code, "const {}: Files = &[", language.to_uppercase());
        for path in paths {
            let name = format!("{language}/{}", path.file_name().unwrap_or_default().display());
            _ = write!(code, "({name:?}, include_str!({path:?})),");
        }
        code += "];\n";
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("stories.rs"), code)
}
