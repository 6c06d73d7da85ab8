//! Plays the mix through Web Audio. `engine/web/husk2d-sound.js` is the other half.

use crate::Ctx;
use crate::runtime::audio::queue::{QueueClock, SoundQueue};
use crate::runtime::audio::{Audio, StereoFrame};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./husk2d-sound.js", js_namespace = speakers)]
extern "C" {
    #[wasm_bindgen(js_name = afterFrame)]
    fn after_frame(work: JsValue);
    #[wasm_bindgen(js_name = firstFreeFrame)]
    fn first_free_frame() -> Option<f64>;
    fn rate() -> f64;
    fn replace(start: f64, interleaved: &[f32]);
}

struct WebAudioQueue;

impl SoundQueue for WebAudioQueue {
    fn after_frame(&self, work: Box<dyn FnOnce()>) {
        after_frame(Closure::once_into_js(work));
    }

    fn clock(&self) -> Option<QueueClock> {
        first_free_frame().map(|frame| QueueClock { rate: rate(), frame: frame as u64 })
    }

    fn replace(&self, start: u64, mix: &[StereoFrame]) {
        replace(start as f64, bytemuck::cast_slice(mix));
    }
}

/// The browser names the sound after the tab, so `_title` is not needed.
pub(crate) fn connect_speakers(cx: &mut Ctx, _title: &str) {
    cx.audio = Audio::with_queue(Rc::new(WebAudioQueue));
}
