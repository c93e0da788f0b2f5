//! The panel with the count, its buttons and the frame rate, drawn anew each frame.

use kineo::prelude::*;

pub const PANEL: Rect = Rect::new(12.0, 12.0, 344.0, 48.0);
pub const FEWER: Rect = Rect::new(18.0, 18.0, 36.0, 36.0);
pub const MORE: Rect = Rect::new(206.0, 18.0, 36.0, 36.0);

/// The characters of the sheet, in order.
const LETTERS: &[u8] = b"0123456789FISHP+-";
const ADVANCE: f32 = 12.0;

pub fn draw(painter: &mut Painter, letters: Sheet, fish: usize, frame_rate: usize) {
    painter.rect(PANEL, Color::hex(0x06_2444).with_alpha(0.7));
    for button in [FEWER, MORE] {
        painter.rect(button, Color::WHITE.with_alpha(0.18));
    }
    let letters = painter.assets().sheet(letters);
    let mut put = |character: u8, x: f32| {
        if let Some(frame) = LETTERS.iter().position(|&letter| letter == character) {
            let sprite = Sprite::new(letters.frames[frame].image).at(x + 1.0, PANEL.center().y);
            painter.sprite(sprite.scale(2.0, 2.0).filter(Filter::Nearest));
        }
    };
    put(b'-', FEWER.center().x);
    put(b'+', MORE.center().x);
    for (number, unit, x) in [(fish, "FISH", 130.0), (frame_rate, "FPS", 288.0)] {
        let digits = std::iter::successors(Some(number), |&rest| (rest >= 10).then_some(rest / 10));
        digits
            .enumerate()
            .for_each(|(place, rest)| put(b'0' + (rest % 10) as u8, x - ADVANCE * place as f32));
        unit.bytes().enumerate().for_each(|(place, letter)| put(letter, x + ADVANCE * (place + 2) as f32));
    }
}
