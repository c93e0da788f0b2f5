//! Text and menus.

use crate::Step;
use crate::drift::anywhere;
use kineo::prelude::*;

/// Labels whose words change in every tick.
pub fn labels(cx: &mut Context, count: usize) -> Step {
    let label = |_| {
        let text = Text::new("", TextStyle::built_in().size(16.0));
        cx.scene.add(Node::new(text).position(anywhere(&mut cx.rng) * 0.94))
    };
    let labels: Vec<_> = (0..count).map(label).collect();
    Box::new(move |cx| {
        for (number, &label) in (0..).zip(&labels) {
            let score = 10_000 + (cx.time.tick as u32 * 7 + number * 13) % 90_000;
            cx.scene.node(label).set_text(format_args!("Score {score}"));
        }
    })
}

/// A menu of sliders, with one label that changes in every tick.
pub fn menu(_cx: &mut Context, count: usize) -> Step {
    let mut levels = vec![0.5; count];
    Box::new(move |cx| {
        let tick = 1000 + cx.time.tick % 9000;
        let mut ui = cx.menu("Mixer");
        ui.label(format_args!("Tick {tick}"));
        for (number, level) in levels.iter_mut().enumerate() {
            ui.slider(format_args!("Channel {number}"), level, 0.0..=1.0);
        }
    })
}
