//! Sound through Web Audio. `web/features/sound.js` describes each function.

use super::controls::Mix;
use crate::RawFile;
use crate::assets::Assets;
use crate::sound::SoundData;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostSoundAdd)]
    fn add(voice: u32, key: f64, file: u32, rate: u32, samples: f64, looped: bool) -> bool;
    #[wasm_bindgen(js_name = hostSoundDecode)]
    fn decode(voice: u32, pieces: &[u8], bytes: &[u8]);
    #[wasm_bindgen(js_name = hostSoundStream)]
    fn stream(voice: u32, pieces: &[u8]);
    #[wasm_bindgen(js_name = hostSoundSet)]
    fn set(voice: u32, volume: f32, pan: f32, pitch: f32);
    #[wasm_bindgen(js_name = hostSoundStop)]
    fn stop(voice: u32);
    #[wasm_bindgen(js_name = hostSoundIsBusy)]
    fn is_busy(voice: u32) -> bool;
}

pub(super) struct Output;

impl Output {
    pub fn new() -> Output {
        Output
    }

    pub fn open(&mut self) {}

    pub fn add(&mut self, voice: u32, sound: &SoundData, looped: bool, assets: &Assets) {
        let file = assets.sound_file(sound);
        if add(voice, sound.hash as f64, file, sound.rate, sound.samples as f64, looped) {
            let pieces = assets.bytes(RawFile(sound.pieces));
            if sound.streamed {
                stream(voice, &pieces);
            } else {
                decode(voice, &pieces, &assets.bytes(RawFile(sound.encoded)));
            }
        }
    }

    pub fn set(&mut self, voice: u32, mix: Mix) {
        set(voice, mix.volume, mix.pan, mix.pitch);
    }

    pub fn stop(&mut self, voice: u32) {
        stop(voice);
    }

    pub fn is_busy(&self, voice: u32) -> bool {
        is_busy(voice)
    }

    pub fn finish_tick(&mut self, _: &Assets) {}
}
