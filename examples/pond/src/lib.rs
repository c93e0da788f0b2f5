//! A board game whose rules are straight-line scripts, with a question in the middle of a move.

use kineo::prelude::*;

kineo::assets!();

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config = Config::new("Pond", 320, 180);
pub const FINALE: Group = group!("finale");
pub const CROWN: Image = asset!("crown.png", group = "finale");

const LAST_PAD: u32 = 15;
const POND: Rect = Rect::new(0.0, 0.0, 816.0, 180.0);

pub struct Pond {
    frog: NodeId,
    /// Each with the pad that it hovers over.
    flies: Vec<(u32, NodeId)>,
    pub pad: u32,
    pub caught: u32,
    pub die: u32,
    pub asking: bool,
}

fn place(pad: u32) -> Vec2 {
    vec2(48.0 + 48.0 * pad as f32, 105.0 + (28.0 * math::sin(pad as f32 * 1.1)).round())
}

fn is_stone(pad: u32) -> bool {
    pad % 5 == 4
}

async fn play(s: Script<Pond>) {
    while s.with(|pond, _| pond.pad < LAST_PAD) {
        s.until(|_, cx| cx.input.pressed(Key::Space) || cx.input.pointer().pressed).await;
        for _ in 0..roll(s).await {
            hop(s).await;
            meet_fly(s).await;
        }
    }
    if s.load(FINALE).await {
        let crown = s.with(|pond, cx| cx.scene.add(Sprite::new(CROWN).at(0.0, -140.0).parent(pond.frog)));
        s.tween(crown, Tween::position(vec2(0.0, -19.0), 0.8).ease(Ease::OUT_BOUNCE)).await;
    }
    s.wait(1.0).await;
    s.with(|_, cx| {
        cx.switch_screen(Transition::black(0.4), |pond: &mut Pond, cx| {
            cx.scripts.cancel_all();
            cx.scene.clear();
            *pond = Pond::new(cx);
        })
    });
}

async fn roll(s: Script<Pond>) -> u32 {
    for _ in 0..6 {
        s.with(|pond, cx| pond.die = 1 + cx.rng.below(3));
        s.wait(0.05).await;
    }
    s.with(|pond, _| pond.die.min(LAST_PAD - pond.pad))
}

async fn hop(s: Script<Pond>) {
    let (frog, pad) = s.with(|pond, _| (pond.frog, pond.pad + 1));
    let travel = Tween::position(place(pad), 0.3).ease(Ease::IN_OUT_SINE);
    let rise = Tween::scale(Vec2::splat(1.5), 0.15).ease(Ease::OUT_QUAD).ping_pong();
    join(s.tween(frog, travel), s.tween(frog, rise)).await;
    s.with(|pond, cx| {
        pond.pad = pad;
        if is_stone(pad) {
            cx.shake(4.0, 0.3);
        }
    });
}

async fn meet_fly(s: Script<Pond>) {
    let Some((_, fly)) = s.with(|pond, _| pond.flies.pop_if(|(pad, _)| *pad == pond.pad)) else { return };
    s.with(|pond, _| pond.asking = true);
    let answer = s.until_some(|_, cx| [Key::Up, Key::Down].into_iter().find(|&key| cx.input.pressed(key)));
    let catches = s.timeout(3.0, answer).await == Some(Key::Up);
    let frog = s.with(|pond, _| {
        pond.asking = false;
        place(pond.pad)
    });
    let to = if catches { frog } else { frog + vec2(60.0, -150.0) };
    s.tween(fly, Tween::position(to, 0.4).ease(Ease::IN_BACK)).await;
    s.with(|pond, cx| {
        pond.caught += u32::from(catches);
        cx.scene.remove(fly);
    });
}

async fn pause_on_p(s: Script<Pond>) {
    loop {
        s.pressed(Key::P).await;
        s.paused(async |s| s.pressed(Key::P).await).await;
    }
}

impl Game for Pond {
    fn new(cx: &mut Context) -> Self {
        for (x, y) in (-1..10).flat_map(|x| (-1..3).map(move |y| (x as f32, y as f32))) {
            cx.scene.add(Sprite::new(asset!("water.png")).anchor(0.0, 0.0).at(96.0 * x, 96.0 * y));
        }
        for pad in 0..=LAST_PAD {
            let image = if is_stone(pad) { asset!("stone.png") } else { asset!("pad.png") };
            cx.scene.add(Sprite::new(image).position(place(pad)));
        }
        let frog = cx.scene.add(Sprite::new(asset!("frog.png")).anchor(0.5, 0.8).position(place(0)));
        let fly = |pad| Sprite::new(asset!("fly.png")).position(place(pad) - vec2(0.0, 30.0));
        let flies = [12, 7, 2].map(|pad| (pad, cx.scene.add(fly(pad)))).into();
        cx.follow(Follow::new(frog).lead(0.3).bounds(POND));
        cx.allow_dozing(true);
        cx.scripts.start(play);
        cx.scripts.start(pause_on_p);
        Pond { frog, flies, pad: 0, caught: 0, die: 1, asking: false }
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, graphics: &mut Graphics) {
        let (mut screen, ink) = (graphics.screen(), Color::hex(0x14_202a));
        screen.rect(Rect::new(8.0, 8.0, 22.0, 22.0), Color::WHITE);
        for pip in 0..self.die {
            let along = 19.0 + 6.0 * pip as f32 - 3.0 * (self.die - 1) as f32;
            screen.circle(Vec2::splat(along), 2.5, ink);
        }
        for fly in 0..self.caught {
            screen.sprite(Sprite::new(asset!("fly.png")).at(44.0 + 14.0 * fly as f32, 19.0));
        }
        if self.asking {
            let arrow = |y: f32, tip: f32| [vec2(152.0, y), vec2(168.0, y), vec2(160.0, y + tip)];
            screen
                .triangle(arrow(18.0, -10.0), Color::hex(0xff_d166))
                .triangle(arrow(22.0, 10.0), Color::WHITE);
        }
    }

    fn hash_state(&self, hash: &mut StateHash) {
        hash.add((self.pad, self.caught, self.die));
    }
}
