//! Text with no font file. The up and down arrows zoom, and it stays sharp.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Lettering", 800, 450);
const GOLD: Color = Color::hex(0xff_d23f);
const BODY: TextStyle = TextStyle::built_in().size(20.0).wrap(420.0);
const TITLE: TextStyle =
    TextStyle::built_in().size(64.0).color(GOLD).outline(4.0, Color::hex(0x8c_2f39)).centered();

struct Lettering {
    title: NodeId,
    story: NodeId,
}

impl Game for Lettering {
    fn new(cx: &mut Context) -> Self {
        let title = cx.scene.add(Node::new(Text::new("Château Noir", TITLE)).at(400.0, 110.0));
        let story = Text::new("The gate stands open. Somewhere past the courtyard lies the ", BODY)
            .span("Amber Key", GOLD)
            .plain(", and between you and it, ")
            .span("forty sleeping wolves", Color::hex(0x7f_c8f8))
            .plain(". Tread softly, señor.");
        Lettering { title, story: cx.scene.add(Node::new(story).at(190.0, 210.0)) }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.scene.camera.zoom *= 1.0 - cx.input.direction().y * cx.time.dt;
        cx.scene.node(self.title).set_rotation(math::sin(cx.time.elapsed as f32) * 0.05);
        let typed = cx.time.tick as usize;
        if typed < 200
            && let Some(story) = cx.scene.node(self.story).drawable_mut::<Text>()
        {
            story.reveal(Some(typed));
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        let percent = (graphics.scene.camera.zoom * 100.0) as u32;
        let corner = TextStyle::built_in().color(Color::hex(0x8a_93a6)).anchor(1.0, 1.0);
        graphics.screen().text(format_args!("Zoom {percent}%  (up and down)"), vec2(788.0, 442.0), &corner);
    }
}

fn main() {
    kineo::run::<Lettering>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Lettering);
