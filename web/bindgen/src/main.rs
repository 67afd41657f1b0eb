//! `bindgen MODULE FOLDER` runs wasm-bindgen. Building it here, from the same lock file, keeps it at
//! the version that the module needs.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
