use crate::*;
use shooter::level::WALLS;

fn paths() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels")).unwrap();
    let names = folder.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".tmx")).map(|name| format!("levels/{name}")).collect()
}

#[test]
fn every_level_in_the_folder_plays_and_no_checkpoint_is_a_trap() {
    assert!(paths().len() >= 3);
    for path in paths() {
        let mut game = play(&path, None);
        let scene = &game.cx().scene;
        let objects = scene.ids().filter_map(|node| scene.peek(node).object());
        let checkpoints = objects.filter(|object| object.class == "checkpoint");
        for at in Vec::from_iter(checkpoints.map(|object| object.shape().bounds().center())) {
            let mut game = play(&path, Some(at));
            assert_eq!(level(&mut game).field.walls.body_at(at, WALLS), None, "{path} at {at}");
            game.run_ticks(120);
            assert_eq!(level(&mut game).ship.hearts, 3, "{path} at {at}");
        }
    }
}

#[test]
fn a_level_that_does_not_exist_gets_a_notice_and_then_the_title() {
    let start = Start { map: "levels/nowhere.tmx".into(), at: None };
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| Shooter::open(cx, Some(start)));
    game.run_ticks(60);
    game.click_on("OK");
    game.run_ticks(60);
    game.click_on("Start");
    run_until(&mut game, 60, |game| game.screen == Screen::Playing);
}
