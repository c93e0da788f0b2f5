//! `kineo render --text`.

use kineo_bake::importer::Picture;
use std::fs;
use std::path::Path;
use std::process::Command;

fn write_text(font: &Path, text: &str) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("text.png");
    let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
    assert!(
        command.arg("render").arg(font).args(["--text", text, "-o"]).arg(&out).status().unwrap().success()
    );
    Picture::decode(&fs::read(out).unwrap()).unwrap()
}

#[test]
fn a_bitmap_font_is_set_with_its_offsets_kerning_and_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut page = png::Encoder::new(fs::File::create(folder.path().join("a.png")).unwrap(), 1, 1);
    page.set_color(png::ColorType::Rgb);
    page.write_header().unwrap().write_image_data(&[255, 0, 0]).unwrap();
    let font = "common lineHeight=2 base=2\npage id=0 file=a.png\nkerning first=65 second=65 amount=-1\n\
        char id=65 x=0 y=0 width=1 height=1 xoffset=1 yoffset=1 xadvance=3\n";
    fs::write(folder.path().join("a.fnt"), font).unwrap();

    let picture = write_text(&folder.path().join("a.fnt"), "AA\nA");
    let mark = |pixel: &[u8; 4]| if *pixel == [255, 0, 0, 255] { '#' } else { '.' };
    let rows: Vec<String> =
        picture.pixels.chunks(picture.width as usize).map(|row| row.iter().map(mark).collect()).collect();
    assert_eq!(rows, [".....", ".#.#.", ".....", ".#..."]);
}

#[test]
fn an_outline_font_is_filled_above_its_baseline() {
    let font = Path::new(env!("CARGO_MANIFEST_DIR")).join("../kineo-bake/tests/files/wedge.ttf");
    let picture = write_text(&font, "ж");
    let alpha = |x: u32, y: u32| picture.pixels[(y * picture.width + x) as usize][3];
    assert_eq!([alpha(14, 30), alpha(2, 10), alpha(14, 45)], [255, 0, 0]);
}
