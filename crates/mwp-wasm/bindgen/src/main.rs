//! `mwp-bindgen MODULE FOLDER` writes `native.js` and `native_bg.wasm`.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: mwp-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(false).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
