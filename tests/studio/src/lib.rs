//! A game that saves and plays sounds on order, so that tests can give both hosts the same orders.

use kineo::audio::Channel;
use kineo::prelude::*;

kineo::assets!();

/// Its settings.
pub const CONFIG: Config = Config::new("Studio", 64, 36).id("kineo.studio");
/// Its assets.
pub const BUNDLE: kineo::Bundle = ASSETS;

/// The game.
#[derive(Default)]
pub struct Studio {
    /// The one that started last.
    voice: Option<Voice>,
}

impl Studio {
    /// Carries out orders, which `;` separates, and gives the answer to the last.
    pub fn obey(&mut self, cx: &mut Context, orders: &str) -> String {
        let answers = orders.split(';').map(|order| order.split_whitespace().collect::<Vec<_>>());
        answers.fold(String::new(), |_, words| self.answer(cx, &words))
    }

    fn answer(&mut self, cx: &mut Context, words: &[&str]) -> String {
        let channel = |name: &str| match name {
            "master" => Bus::MASTER.into(),
            "music" => Bus::MUSIC.into(),
            "effects" => Bus::EFFECTS.into(),
            _ => Channel::from(self.voice.unwrap()),
        };
        match *words {
            ["load"] => return format!("{:?}", cx.saves.load::<String>("note")),
            ["recover"] => return format!("{:?}", cx.saves.recover::<String>("note")),
            ["store", text, times] => {
                return format!("{:?}", cx.saves.store("note", &text.repeat(number(times) as usize)));
            }
            ["playing", name] => return cx.audio.is_playing(channel(name)).to_string(),
            ["play", name] => self.voice = Some(cx.audio.play(sound(name))),
            ["loop", name] => self.voice = Some(cx.audio.play(Play::new(sound(name)).looped())),
            ["music", name, seconds] => self.voice = Some(cx.audio.play_music(sound(name), number(seconds))),
            ["volume", name, volume] => cx.audio.set_volume(channel(name), number(volume)),
            ["pitch", name, pitch] => cx.audio.set_pitch(channel(name), number(pitch)),
            ["pan", name, pan] => cx.audio.set_pan(channel(name), number(pan)),
            ["pause", name] => cx.audio.set_paused(channel(name), true),
            ["resume", name] => cx.audio.set_paused(channel(name), false),
            ["stop", name, seconds] => cx.audio.fade_out(channel(name), number(seconds)),
            ["cap", voices] => cx.audio.set_max_voices(number(voices) as usize),
            _ => panic!("no such order: {words:?}"),
        }
        String::new()
    }
}

/// The test tone in the file called `name`. `assets/make.py` says what each holds.
pub fn sound(name: &str) -> Sound {
    let files = [asset!("*.wav"), asset!("*.ogg"), asset!("*.mp3")].concat();
    files.iter().find(|file| file.0 == name).unwrap().1
}

fn number(word: &str) -> f32 {
    word.parse().unwrap()
}

impl Game for Studio {
    fn new(_: &mut Context) -> Self {
        Studio::default()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn update(&mut self, _: &mut Context) {}

    #[cfg(target_arch = "wasm32")]
    fn update(&mut self, cx: &mut Context) {
        if let Some(orders) = page::next_orders() {
            page::answer(&self.obey(cx, &orders));
        }
    }
}

/// What a test puts at `window.studio`.
#[cfg(target_arch = "wasm32")]
mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = studio)]
    extern "C" {
        #[wasm_bindgen(js_name = nextOrders)]
        pub fn next_orders() -> Option<String>;
        pub fn answer(text: &str);
    }
}
