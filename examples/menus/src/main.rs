//! A title screen, an options screen with every widget, and questions that a script waits for.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Menus", 640, 360).background(Color::hex(0x24_3a4a));
const MAPS: [&str; 7] = ["Meadow", "Salt marsh", "Old quarry", "Glacier", "Harbour", "Caverns", "Summit"];

const WOOD: Skin = Skin::sliced(NineSlice::new(asset!("frame.png"), 4.0).scale(1.5));
const TAVERN: Theme = Theme {
    panel: WOOD,
    button: WOOD.fill(Color::hex(0xa0_9890)),
    focused: WOOD,
    gap: 0.4,
    ..Theme::built_in()
};

struct Menus {
    name: String,
    volume: f32,
    shake: bool,
    difficulty: usize,
    map: usize,
}

impl Game for Menus {
    fn new(cx: &mut Context) -> Self {
        cx.scripts.start(screens);
        Menus { name: "Robin".into(), volume: 0.7, shake: true, difficulty: 1, map: 1 }
    }

    fn update(&mut self, _cx: &mut Context) {}
}

async fn screens(s: Script<Menus>) {
    loop {
        match s.choose("Lantern Road", &["Play", "Options"]).await {
            0 => tavern(s).await,
            _ => s.until(Menus::options).await,
        }
    }
}

async fn tavern(s: Script<Menus>) {
    s.until(|game, cx| {
        let mut ui = TAVERN.menu(cx, "The innkeeper").at(0.5, 1.0).unshaded();
        ui.label(format_args!("Off to the {}, {}?", MAPS[game.map], game.name));
        ui.label("Take a lantern. Nobody who left without one has ever come back to complain.");
        ui.row(|ui| ui.button("Take it") | ui.enabled(false).button("Pay 5 gold") | ui.button("Leave"))
    })
    .await;
}

impl Menus {
    /// Returns whether the player is done.
    fn options(&mut self, cx: &mut Context) -> bool {
        let mut ui = cx.menu("Options");
        ui.row(|ui| {
            ui.column(|ui| {
                ui.slider("Volume", &mut self.volume, 0.0..=1.0);
                ui.toggle("Screen shake", &mut self.shake);
                ui.picker("Difficulty", &mut self.difficulty, &["Gentle", "Fair", "Cruel"]);
                ui.text_field("Name", &mut self.name, 16);
                ui.fullscreen("Fullscreen");
            });
            ui.list("Map", &mut self.map, MAPS, 5);
        });
        ui.button("Done") || ui.back()
    }
}

fn main() {
    kineo::run::<Menus>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Menus);
