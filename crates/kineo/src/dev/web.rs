//! Takes what `web/features/dev.js` has fetched from `kineo serve`.

use crate::assets::{Delivery, Request};
use crate::scene::Scene;
use crate::web::page;
use kineo_pack::live::Update;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostDevNext)]
    fn next() -> bool;
    #[wasm_bindgen(js_name = hostDevFirstFile)]
    fn first_file() -> Vec<u8>;
    #[wasm_bindgen(js_name = hostDevImages)]
    fn images() -> Vec<u32>;
    #[wasm_bindgen(js_name = hostDevBlobs)]
    fn blobs() -> Vec<u32>;
    #[wasm_bindgen(js_name = hostDevClaim)]
    fn claim(file: u32) -> bool;
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Applies the updates that are waiting. `take` gives a file that has arrived.
pub(crate) fn receive(scene: &mut Scene, take: impl Fn(u32) -> Delivery) {
    while next() {
        let update = Update { first_file: first_file(), images: images(), blobs: blobs() };
        let outcome = scene.reload(&update, |assets| {
            while let Some(request) = assets.next_request() {
                match request {
                    Request::Bytes(file) | Request::Page(file) if claim(file) => {
                        _ = assets.deliver(file, take(file))
                    }
                    Request::Bytes(file) | Request::Page(file) => page::request(file),
                    Request::Release(file) => page::release(file),
                }
            }
        });
        if let Err(damaged) = outcome {
            page::fail(damaged.0, "", 0);
        }
    }
}

/// Milliseconds on a steady clock.
pub(super) fn milliseconds() -> f64 {
    now()
}

/// The bytes of the module's memory, which never shrinks.
pub(super) fn memory() -> usize {
    core::arch::wasm32::memory_size::<0>() << 16
}
