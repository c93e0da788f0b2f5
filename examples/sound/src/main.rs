//! Wind chimes over streamed music. Click a chime, or sweep across them with the button down.
//! Space fades the music out and in; Up and Down set the volume.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Chimes", 640, 400);

/// A pentatonic scale, as speeds of one recording.
const PITCHES: [f32; 8] = [0.75, 0.8333, 1.0, 1.125, 1.25, 1.5, 1.6667, 2.0];
const MUSIC_FADE: f32 = 1.5;

struct Chime {
    node: NodeId,
    pitch: f32,
    voice: Option<Voice>,
}

struct Porch {
    chimes: Vec<Chime>,
    touched: Option<NodeId>,
}

impl Game for Porch {
    fn new(cx: &mut Context) -> Self {
        cx.audio.set_volume(Bus::MUSIC, 0.6);
        cx.audio.play_music(asset!("evening.mp3"), MUSIC_FADE);
        cx.scene.add(Sprite::new(asset!("dusk.png")).anchor(0.0, 0.0));
        let hang = |(place, pitch): (u8, f32)| {
            let tube =
                Sprite::new(asset!("chime.png")).anchor(0.5, 0.0).at(124.0 + 56.0 * f32::from(place), 24.0);
            Chime { node: cx.scene.add(tube.scale(1.0, 1.0 / pitch.sqrt())), pitch, voice: None }
        };
        Porch { chimes: (0..).zip(PITCHES).map(hang).collect(), touched: None }
    }

    fn update(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        let touched = cx.scene.pick_where(pointer.position, |_| pointer.down || pointer.pressed);
        for chime in &mut self.chimes {
            let mut node = cx.scene.node(chime.node);
            if touched == Some(chime.node) && touched != self.touched {
                let side = node.position().x / 320.0 - 1.0;
                let strike = Play::new(asset!("chime.mp3")).pitch(chime.pitch).pan(side).volume(0.5);
                chime.voice = Some(cx.audio.play(strike));
            }
            // It swings for as long as it rings.
            let rung = chime.voice.and_then(|voice| cx.audio.position(voice)).unwrap_or(0.0);
            node.set_rotation(0.06 * math::sin(rung * 6.0) * (1.0 - rung / 2.0));
        }
        self.touched = touched;

        if cx.input.pressed(Key::Space) && cx.audio.is_playing(Bus::MUSIC) {
            cx.audio.fade_out(Bus::MUSIC, MUSIC_FADE);
        } else if cx.input.pressed(Key::Space) {
            cx.audio.play_music(asset!("evening.mp3"), MUSIC_FADE);
        }
        let volume = cx.audio.volume(Bus::MASTER) - cx.input.direction().y * cx.time.dt;
        cx.audio.set_volume(Bus::MASTER, volume.min(1.0));
    }
}

fn main() {
    kineo::run::<Porch>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Porch);
