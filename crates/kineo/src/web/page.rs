//! The functions of `web/host.js`, where each is described.

use kineo_gl::{Gl, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostIntroduce)]
    pub fn introduce(title: &str, key_codes: &str);
    #[wasm_bindgen(js_name = hostFail)]
    pub fn fail(reason: &str, file: &str, line: u32);

    #[wasm_bindgen(js_name = hostOption)]
    pub fn option(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = hostSize)]
    pub fn size(axis: u32) -> u32;

    #[wasm_bindgen(js_name = hostWebgl)]
    pub fn webgl() -> Option<Gl>;
    #[wasm_bindgen(js_name = hostRefused)]
    pub fn refused(refusal: &Refusal);
    #[wasm_bindgen(js_name = hostPresent)]
    pub fn present(
        pixels: &[u32],
        stride: usize,
        x: u32,
        y: u32,
        left: u32,
        top: u32,
        width: u32,
        height: u32,
    );

    #[wasm_bindgen(js_name = hostRequest)]
    pub fn request(file: u32);
    #[wasm_bindgen(js_name = hostRelease)]
    pub fn release(file: u32);
    #[wasm_bindgen(js_name = hostIsImage)]
    pub fn is_image(file: u32) -> bool;
    #[wasm_bindgen(js_name = hostBytes)]
    pub fn bytes(file: u32) -> Vec<u8>;
    #[wasm_bindgen(js_name = hostPixels)]
    pub fn pixels(file: u32) -> Vec<u32>;
}
