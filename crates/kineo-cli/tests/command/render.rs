//! `kineo render`.

use kineo_bake::importer::{Picture, Rect};
use std::path::{Path, PathBuf};
use std::process::Command;

fn files() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../kineo-core/tests/tilemap/files")
}

fn read(file: &Path) -> Picture {
    Picture::decode(&std::fs::read(file).unwrap()).unwrap()
}

/// The picture, if any, and what was said.
fn try_render(arguments: &[&str]) -> (Option<Picture>, String) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
    let output =
        command.current_dir(files()).arg("render").args(arguments).arg("-o").arg(&out).output().unwrap();
    assert_eq!(output.status.success(), out.exists());
    (out.exists().then(|| read(&out)), String::from_utf8(output.stderr).unwrap())
}

fn render(arguments: &[&str]) -> Picture {
    let (picture, said) = try_render(arguments);
    picture.unwrap_or_else(|| panic!("{said}"))
}

fn square(tile: u32) -> Picture {
    read(&files().join("square.png")).crop(Rect::new(tile * 32, 0, 32, 32)).unwrap()
}

#[test]
fn a_map_or_a_region_of_it_comes_out_as_tiled_draws_it() {
    let expected = read(&files().join("oversize.expected.png"));
    assert!(render(&["oversize.tmx"]) == expected);
    let part = render(&["oversize.tmx", "--region", "-7,30,300,41"]).crop(Rect::new(7, 0, 293, 41));
    assert!(part == expected.crop(Rect::new(0, 30, 293, 41)));
}

#[test]
fn options_choose_the_background_layer_time_and_level() {
    assert_eq!(render(&["town.tmx", "--region=40,40,1,1"]).pixels, [[0, 0, 128, 255]]);
    assert_eq!(render(&["town.tmx", "--region=40,40,1,1", "--bare"]).pixels, [[0; 4]]);
    assert!(render(&["town.tmx", "--bare", "--region=96,96,32,32"]) == square(1));
    assert!(render(&["town.tmx", "--bare", "--region=96,96,32,32", "--time", "150"]) == square(0));
    assert!(render(&["town.tmx", "--bare", "--region=64,0,32,32", "--layer", "actors"]) == square(0));
    assert_eq!(render(&["town.tmx", "--bare", "--region=74,10,1,1", "--layer", "ground"]).pixels, [[0; 4]]);
    assert_eq!((render(&["cave.ldtk"]).width, render(&["cave.ldtk", "--level", "Lake"]).width), (112, 64));
}

#[test]
fn a_sheet_comes_out_as_its_frames_or_as_one() {
    assert!(render(&["square.png#32x32"]) == render(&["square.png"]));
    assert!(render(&["square.png#32x32", "--frame", "1"]) == square(1));
    assert!(render(&["square.png#32x32", "--time", "150"]) == square(1));
}

#[test]
fn a_wrong_option_is_explained_and_nothing_is_written() {
    let mistakes: [(&[&str], &str); 6] = [
        (&["town.tmx", "--layer", "grond"], "did you mean \"ground\""),
        (&["cave.ldtk", "--level", "Lak"], "did you mean \"Lake\""),
        (&["town.tmx", "--frame", "1"], "--frame does not apply"),
        (&["square.png#32x32", "--frame", "2"], "no frame 2"),
        (&["town.tmx", "--region=0,0,0,5"], "above 0"),
        (&["town.tmx", "--region=0,0,50000,50000"], "too large"),
    ];
    for (arguments, words) in mistakes {
        let (picture, said) = try_render(arguments);
        assert!(picture.is_none() && said.contains(words), "{said}");
    }
}
