//! Line icons, and buttons that show them.

use super::theme;
use eframe::egui::{Button, Color32, Painter, Rect, Response, Stroke, Ui, Vec2, vec2};

/// Strokes on a square of 16, apart by `|`. Each is its points, or a circle's centre and radius.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

pub const SAVE: Icon = Icon("2,2 12,2 14,4 14,14 2,14 2,2|5,2 5,6 10,6 10,2|5,14 5,10 11,10 11,14");
pub const UNDO: Icon = Icon("6,2 2,6 6,10|2,6 10,6 13,7.5 14,10 13,12.5 10,14 7,14");
pub const REDO: Icon = Icon("10,2 14,6 10,10|14,6 6,6 3,7.5 2,10 3,12.5 6,14 9,14");
pub const BRUSH: Icon = Icon("8,4,2.6|7,6.5 6.5,9|9,6.5 9.5,9|2,12 3,9 13,9 14,12 2,12|3,14.5 13,14.5");
pub const ERASER: Icon = Icon("6,14 2,10 10,2 15,7 8,14 6,14 14,14|5.5,6.5 10.5,11.5");
pub const BUCKET: Icon = Icon("5,1 12,8 7,14 1,8 6.5,2.5|1.5,8.5 11.5,8.5|14,13,1.3");
pub const BLOCK: Icon = Icon("2,3 14,3 14,13 2,13 2,3|2,8 7,3|2,13 12,3|7,13 14,6|12,13 14,11");
pub const MARQUEE: Icon =
    Icon("2,5 2,2 5,2|7,2 9,2|11,2 14,2 14,5|14,7 14,9|14,11 14,14 11,14|7,14 9,14|5,14 2,14 2,11|2,7 2,9");
pub const ARROW: Icon = Icon("4,1.5 4,13 7,10.5 9,15 11,14 9,9.5 13,9 4,1.5");
pub const NODES: Icon = Icon("3,13,1.8|8,3,1.8|13,11,1.8|4,11 7,5|9,5 12,9");
pub const RECTANGLE: Icon = Icon("2,3 14,3 14,13 2,13 2,3");
pub const POINT: Icon = Icon("8,15 3.5,8 3.2,5 5,2.2 8,1.2 11,2.2 12.8,5 12.5,8 8,15|8,6,1.5");
pub const ELLIPSE: Icon = Icon("8,8,6");
pub const POLYGON: Icon = Icon("2,6 9,2 14,7 12,14 4,13 2,6");
pub const PATH: Icon = Icon("1,13 5,4 10,12 15,3");
pub const PICTURE: Icon = Icon("2,2 14,2 14,14 2,14 2,2|2,12 6,8 9,11 11,9 14,12|10.5,5.5,1");
pub const FLIP_X: Icon = Icon("6,3 6,13 1,13 6,3|10,3 10,13 15,13 10,3");
pub const FLIP_Y: Icon = Icon("3,6 13,6 13,1 3,6|3,10 13,10 13,15 3,10");
pub const TURN_RIGHT: Icon =
    Icon("13.5,10 11.5,13 8,14 4,12.5 2,8.5 3.5,4.5 8,2.5 11.5,3.8 14,6|14,2 14,6 10,6");
pub const TURN_LEFT: Icon = Icon("2.5,10 4.5,13 8,14 12,12.5 14,8.5 12.5,4.5 8,2.5 4.5,3.8 2,6|2,2 2,6 6,6");
pub const GRID: Icon = Icon("2,2 14,2 14,14 2,14 2,2|6,2 6,14|10,2 10,14|2,6 14,6|2,10 14,10");
pub const MAGNET: Icon =
    Icon("2,2 2,9 4,13 8,14.5 12,13 14,9 14,2 10,2 10,9 8,10.5 6,9 6,2 2,2|2,5 6,5|10,5 14,5");
pub const LIGHT: Icon =
    Icon("8,8,3|8,0.5 8,2.5|8,13.5 8,15.5|0.5,8 2.5,8|13.5,8 15.5,8|3,3 4,4|12,12 13,13|3,13 4,12|12,4 13,3");
pub const PLAY: Icon = Icon("4,2 14,8 4,14 4,2");
pub const EYE: Icon = Icon("1,8 4,4.7 8,3.5 12,4.7 15,8 12,11.3 8,12.5 4,11.3 1,8|8,8,2");
pub const EYE_SHUT: Icon = Icon("1,7 4,10 8,11 12,10 15,7|4,10 3,12.5|8,11 8,13.5|12,10 13,12.5");
pub const LOCKED: Icon = Icon("3,7 13,7 13,14 3,14 3,7|5,7 5,4 6.5,2 9.5,2 11,4 11,7");
pub const UNLOCKED: Icon = Icon("3,8 13,8 13,14 3,14 3,8|5,8 5,3.5 6.5,1.5 9.5,1.5 11,3.5");
pub const FOLDER: Icon = Icon("1.5,3 6,3 8,5 14.5,5 14.5,13 1.5,13 1.5,3");
pub const PLUS: Icon = Icon("8,3 8,13|3,8 13,8");
pub const UP: Icon = Icon("8,14 8,2|3,7 8,2 13,7");
pub const DOWN: Icon = Icon("8,2 8,14|3,9 8,14 13,9");
pub const COPY: Icon = Icon("6,6 14,6 14,14 6,14 6,6|3.5,10 2,10 2,2 10,2 10,3.5");
pub const BIN: Icon = Icon("2,4 14,4|6,4 6,2 10,2 10,4|3.5,4 4.5,14 11.5,14 12.5,4");
pub const CROSS: Icon = Icon("5,5 11,11|11,5 5,11");

impl Icon {
    pub fn paint(self, painter: &Painter, place: Rect, color: Color32) {
        let (corner, stroke) = (place.center().round() - Vec2::splat(8.0), Stroke::new(1.3, color));
        for part in self.0.split('|') {
            let numbers: Vec<f32> = part.split([' ', ',']).filter_map(|number| number.parse().ok()).collect();
            if let [x, y, radius] = numbers[..] {
                painter.circle_stroke(corner + vec2(x, y), radius, stroke);
                continue;
            }
            let points: Vec<_> = numbers.chunks(2).map(|point| corner + vec2(point[0], point[1])).collect();
            points.windows(2).for_each(|side| _ = painter.line_segment([side[0], side[1]], stroke));
        }
    }

    /// A square button, which a screen reader calls `name`.
    pub fn button(self, ui: &mut Ui, name: &str, is_on: bool, side: f32) -> Response {
        let response =
            ui.add(Button::selectable(is_on, "").min_size(Vec2::splat(side))).accessible_name(name);
        self.paint(ui.painter(), response.rect, if is_on { Color32::WHITE } else { theme::TEXT });
        response
    }
}
