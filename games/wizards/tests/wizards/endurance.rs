use crate::player::{Hand, Player};
use crate::*;
use kineo::input::Event;
use wizards::Screen;
use wizards::cursor::Spot;

const GLYPH_PAGE: i64 = 4 << 20;
const KEYS: [Key; 12] = [
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Enter,
    Key::Enter,
    Key::Space,
    Key::Q,
    Key::E,
    Key::E,
    Key::T,
    Key::Tab,
];

fn fumble(player: &mut Player, rng: &mut Rng) {
    let game = &mut player.game;
    let view = game.cx().view.size;
    let point = vec2(rng.range(-20.0..view.x + 20.0), rng.range(-20.0..view.y + 20.0));
    match rng.below(1000) {
        0 => {
            let (width, height) = *rng.pick(&[(1280, 720), (390, 844), (1, 1)]).unwrap();
            game.resize(width, height);
        }
        1 => game.tap(Key::Escape),
        2 => game.send(Event::Blur),
        3..20 => game.tap_pad(*rng.pick(PadButton::ALL).unwrap()),
        20..250 => game.tap(*rng.pick(&KEYS).unwrap()),
        250..400 => game.click(point),
        400..420 => {
            game.touch(1, point);
            game.lift(1, point);
        }
        _ => {}
    }
    game.run_ticks(1);
}

#[test]
fn a_hundred_thousand_ticks_of_random_input_break_nothing_and_memory_levels_off() {
    let (mut player, mut rng) = (Player::new(Hand::Mouse), Rng::new(1));
    let (mut turns, mut visits, mut last) = (0, 0, (0, Screen::Title));
    let mut growth = || {
        let play = || {
            for tick in 0..50_000 {
                fumble(&mut player, &mut rng);
                if tick % 20 == 0 {
                    player.game.frame(|_| ());
                }
                let now = (player.game.duel.turn, player.game.screen);
                (turns, visits, last) =
                    (turns + u32::from(now.0 != last.0), visits + u32::from(now.1 != last.1), now);
            }
        };
        allocation_counter::measure(play).bytes_current
    };
    let [early, late] = [growth(), growth()];
    println!("bytes kept in each half: {early}, {late}; {turns} turns, {visits} changes of screen");
    // Glyphs take a few whole pages, whenever new text fills the last.
    let late_pages = (late + GLYPH_PAGE / 2) / GLYPH_PAGE;
    assert!(late - late_pages * GLYPH_PAGE < 200_000 && early + late < 6 * GLYPH_PAGE, "{early}, {late}");
    assert!(turns > 200 && visits > 4, "{turns} turns, {visits} changes of screen");
}

#[test]
fn waiting_for_the_player_draws_nothing_and_allocates_nothing() {
    fn assert_idles(player: &mut Player) {
        let mut frames_drawn = |frames| {
            let drawn = (0..frames).filter_map(|_| {
                player.game.run_ticks(1);
                player.game.frame(|_| ())
            });
            drawn.count()
        };
        assert!(frames_drawn(180) > 0);
        assert_eq!(allocation_counter::measure(|| assert_eq!(frames_drawn(120), 0)).count_total, 0);
    }

    assert_idles(&mut Player::new(Hand::Mouse));
    let mut duel = bare_lawn(&[Spell::Dart, Spell::Hedge]);
    duel.ignite(ivec2(4, 4));
    put(&mut duel, Kind::Goose, 1, 2, 4);
    let mut player = Player::resuming(Hand::Mouse, &duel);
    assert_idles(&mut player);
    for spot in [Spot::Card(0), Spot::Menu] {
        player.press(spot);
        assert_idles(&mut player);
    }
}
