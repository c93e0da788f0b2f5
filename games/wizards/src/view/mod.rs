//! All that is seen. Figures and effects are nodes, which tweens can move. Marks, cards and text
//! are drawn afresh from the game's state in each frame, and cost no repaint while they stay the same.

mod about;
pub mod effects;
mod figure;
mod hud;
mod lawn;
mod layout;
pub mod looks;
mod marks;
pub mod style;
mod title;

pub use layout::Layout;

use crate::rules::{Duel, PieceId};
use crate::{Screen, Wizards};
use figure::Figure;
use kineo::prelude::*;
use lawn::Lawn;

/// The side of a cell in the world, which is that of a piece's picture.
const CELL: f32 = 128.0;

fn center(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

pub fn draw(game: &Wizards, graphics: &mut Graphics) {
    let stage = &game.stage;
    match game.screen {
        Screen::Loading | Screen::Title => title::draw(game, &mut graphics.layer(stage.hud)),
        Screen::Duel => {
            marks::draw_under(game, &mut graphics.world());
            marks::draw_over(game, &mut graphics.layer(stage.pieces));
            hud::draw(game, &mut graphics.layer(stage.hud));
        }
    }
}

/// The layers of the scene, and the node of each piece.
pub struct Stage {
    /// How far the title's picture has come in, from 0 to 1.
    pub moonrise: f32,
    pieces: LayerId,
    effects: LayerId,
    hud: LayerId,
    hud_camera: CameraId,
    figures: Vec<(PieceId, NodeId)>,
}

impl Stage {
    pub fn new(scene: &mut Scene) -> Stage {
        let hud_camera = scene.add_camera(Camera::new(Vec2::ZERO));
        Stage {
            moonrise: 0.0,
            pieces: scene.add_layer(Layer { z: 1, sort_by_y: true, ..Layer::default() }),
            hud: scene.add_layer(Layer { z: 2, camera: hud_camera, ..Layer::default() }),
            effects: scene.add_layer(Layer { z: 3, ..Layer::default() }),
            hud_camera,
            figures: Vec::new(),
        }
    }

    pub fn aim_cameras(&self, scene: &mut Scene, layout: &Layout) {
        *scene.camera_mut(self.hud_camera) = layout.hud_camera();
        scene.camera = layout.lawn_camera();
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        scene.clear();
        self.figures.clear();
    }

    pub fn set_up(&mut self, scene: &mut Scene, duel: &Duel) {
        self.clear(scene);
        scene.add(Lawn { size: duel.size });
        for &cell in &duel.stones {
            scene.add(Sprite::new(looks::STONE.picture).position(center(cell)).layer(self.pieces));
        }
        self.show(scene, duel);
    }

    /// Adds, changes and removes figures until they match the duel's pieces.
    pub fn show(&mut self, scene: &mut Scene, duel: &Duel) {
        self.figures.retain(|&(id, node)| duel.find(id).is_some() || !scene.remove(node));
        for &piece in &duel.pieces {
            if !self.figures.iter().any(|&(id, _)| id == piece.id) {
                let figure = Figure::new(piece, duel);
                let node = scene.add(Node::new(figure).position(center(piece.cell)).layer(self.pieces));
                self.figures.push((piece.id, node));
            }
            if let Some(figure) = scene.node(self.node(piece.id)).drawable_mut::<Figure>() {
                figure.piece = piece;
            }
        }
    }

    fn node(&self, piece: PieceId) -> NodeId {
        self.figures.iter().find(|&&(id, _)| id == piece).expect("each piece has a figure").1
    }
}
