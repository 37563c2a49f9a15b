//! Writes the JavaScript glue for a WebAssembly file: `bindgen WASM FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("surefoot").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}
