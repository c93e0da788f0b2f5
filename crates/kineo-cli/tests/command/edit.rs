//! `kineo edit`, in a real window on a virtual X screen.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::support::{Running, fails, kineo};
use crate::window::Screen;

const RED: [u8; 3] = [255, 0, 0];
const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="32" tileheight="32">
 <tileset firstgid="1" name="red" tilewidth="32" tileheight="32"><image source="red.png"/></tileset>
 <layer name="Ground" width="3" height="1"><data encoding="csv">0,1,0</data></layer>
</map>"#;

#[track_caller]
fn wait_until(editor: &mut Running, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert_eq!(editor.0.try_wait().unwrap(), None, "the editor ended");
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_tile_is_picked_painted_and_saved_with_a_real_mouse() {
    let (folder, screen) = (tempfile::tempdir().unwrap(), Screen::new());
    let map = folder.path().join("map.tmx");
    fs::write(&map, MAP).unwrap();
    image::RgbImage::from_pixel(32, 32, RED.into()).save(folder.path().join("red.png")).unwrap();
    let mut edit = kineo([Path::new("edit"), &map]);
    edit.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", folder.path());
    let mut editor = Running(edit.spawn().unwrap());

    // The map opens in the middle of the view, with cells of 128 pixels.
    wait_until(&mut editor, || screen.colours()([620, 380]) == RED);
    screen.xdotool("search --name ^map.tmx windowfocus --sync");
    screen.xdotool("mousemove 620 380 click 3 mousemove 750 380 click 1 mousemove 750 200");
    wait_until(&mut editor, || screen.colours()([750, 380]) == RED);
    screen.xdotool("key ctrl+s");
    wait_until(&mut editor, || fs::read_to_string(&map).unwrap() == MAP.replace("0,1,0", "\n0,1,1\n"));
}

#[test]
fn a_map_that_cannot_be_opened_is_explained_with_no_window() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.tmx");
    fs::write(&map, MAP).unwrap();
    let complaint =
        fails(kineo([Path::new("edit"), &map]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(
        complaint.starts_with("error: no asset \"red.png\"") && complaint.contains("map.tmx:2"),
        "{complaint}"
    );
    assert_eq!(fs::read_to_string(&map).unwrap(), MAP);
}
