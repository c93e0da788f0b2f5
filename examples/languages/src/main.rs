//! A shop in English, Spanish and Polish. It starts in the player's language, and Space switches.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Languages", 640, 360);
const WORDS: Translations = asset!("en.ftl");
const STYLE: TextStyle = TextStyle::built_in().size(24.0).centered();

struct Shop {
    apples: u32,
    basket: NodeId,
    price: NodeId,
}

impl Game for Shop {
    fn new(cx: &mut Context) -> Self {
        let title = STYLE.size(34.0).color(Color::hex(0xff_d23f));
        let [welcome, help] =
            [asset!("en.ftl#welcome"), asset!("en.ftl#help")].map(|key| cx.language.text(key));
        cx.scene.add(Node::new(Text::translated(welcome, title)).at(320.0, 70.0));
        cx.scene.add(Node::new(Text::translated(help, STYLE.size(15.0))).at(320.0, 330.0));
        let [basket, price] =
            [170.0, 210.0].map(|y| cx.scene.add(Node::new(Text::new("", STYLE)).at(320.0, y)));
        Shop { apples: 3, basket, price }
    }

    fn update(&mut self, cx: &mut Context) {
        self.apples += u32::from(cx.input.pressed(Key::Right));
        self.apples = self.apples.saturating_sub(cx.input.pressed(Key::Left).into());
        if cx.input.pressed(Key::Space) {
            let (all, current) = (cx.language.available(WORDS), cx.language.current(WORDS));
            let next = all.iter().position(|tag| *tag == current).map_or(0, |row| (row + 1) % all.len());
            cx.language.set(&all[next]);
        }
        let basket = cx.language.text(asset!("en.ftl#basket")).arg("count", self.apples);
        cx.scene.node(self.basket).set_text(basket);
        let price = cx.language.text(asset!("en.ftl#price")).arg("euros", f64::from(self.apples) * 0.5);
        cx.scene.node(self.price).set_text(price);
    }
}

fn main() {
    kineo::run::<Shop>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Shop);
