//! Tells the developer, once, that a shader is not being drawn.

use kineo_pack::Shader;
use std::cell::RefCell;

/// What a renderer has logged: each shader, and the revision of it.
#[derive(Default)]
pub(super) struct Reports(RefCell<Vec<(Shader, u32)>>);

impl Reports {
    pub fn once(&self, shader: Shader, revision: u32, message: &[&str]) {
        let mut made = self.0.borrow_mut();
        if !made.contains(&(shader, revision)) {
            made.push((shader, revision));
            warn(&message.concat());
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn warn(message: &str) {
    eprintln!("warning: {message}");
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
}
