//! Drawing fewer pixels where the processor has to paint them.

use crate::Context;

impl Context {
    /// In a browser with no WebGL, draws at most `width` times `height` pixels, in the canvas's own
    /// shape, and lets the browser enlarge them. It applies from the next frame.
    ///
    /// Software takes time in proportion to the pixels that change, so this keeps a scrolling game
    /// smooth on a large or dense screen. WebGL and native windows keep every pixel.
    pub fn limit_software_pixels(&mut self, width: u32, height: u32) {
        let _pixels = (f64::from(width) * f64::from(height)).max(1.0);
        #[cfg(target_arch = "wasm32")]
        limit_canvas(_pixels);
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostLimitCanvas)]
    fn limit_canvas(pixels: f64);
}
