//! Words that come and go: announcements, hints, and points that rise from a kill.

use crate::VIEW;
use crate::style::{HEADING, INK, TEXT};
use kineo::prelude::*;

const ANNOUNCEMENT_SECONDS: f32 = 3.0;
const HINT_SECONDS: f32 = 4.5;
const POPUP_SECONDS: f32 = 0.8;
const FADE_SECONDS: f32 = 0.25;

enum Words {
    Points(u32),
    Label(&'static str, Color),
    Hint(String),
    Announcement(String, String),
}

struct Caption {
    words: Words,
    /// In the world for points and labels, and otherwise in the view.
    position: Vec2,
    age: f32,
    life: f32,
}

#[derive(Default)]
pub struct Captions(Vec<Caption>);

impl Captions {
    pub fn announce(&mut self, heading: &str, line: String) {
        self.0.retain(|caption| !matches!(caption.words, Words::Announcement(..)));
        self.add(Words::Announcement(heading.into(), line), vec2(VIEW.x / 2.0, 66.0), ANNOUNCEMENT_SECONDS);
    }

    pub fn hint(&mut self, line: String) {
        self.0.retain(|caption| !matches!(caption.words, Words::Hint(_)));
        self.add(Words::Hint(line), vec2(VIEW.x / 2.0, 36.0), HINT_SECONDS);
    }

    pub fn points(&mut self, position: Vec2, points: u32) {
        self.add(Words::Points(points), position, POPUP_SECONDS);
    }

    pub fn label(&mut self, position: Vec2, label: &'static str, color: Color) {
        self.add(Words::Label(label, color), position, POPUP_SECONDS * 1.5);
    }

    fn add(&mut self, words: Words, position: Vec2, life: f32) {
        self.0.push(Caption { words, position, age: 0.0, life });
    }

    pub fn update(&mut self, dt: f32) {
        self.0.retain_mut(|caption| {
            caption.age += dt;
            caption.age < caption.life
        });
    }

    pub fn draw(&self, graphics: &mut Graphics) {
        for &Caption { ref words, position, age, life } in &self.0 {
            let opacity = (age.min(life - age) / FADE_SECONDS).min(1.0);
            let faded = |style: TextStyle| style.centered().color(style.color.with_alpha(opacity));
            let risen = position - vec2(0.0, 14.0 * age);
            let band = |height: f32| Rect::centered(position, vec2(VIEW.x, height * opacity));
            match words {
                Words::Points(points) => _ = graphics.world().text(points, risen, &faded(TEXT)),
                Words::Label(label, color) => {
                    _ = graphics.world().text(label, risen, &faded(TEXT.color(*color)))
                }
                Words::Hint(line) => {
                    graphics.screen().rect(band(16.0), INK.with_alpha(0.45)).text(
                        line,
                        position,
                        &faded(TEXT),
                    );
                }
                Words::Announcement(heading, line) => {
                    let mut screen = graphics.screen();
                    screen.rect(band(44.0), INK.with_alpha(0.6));
                    screen.text(heading, position - vec2(0.0, 7.0), &faded(HEADING));
                    screen.text(line, position + vec2(0.0, 12.0), &faded(TEXT));
                }
            }
        }
    }
}
