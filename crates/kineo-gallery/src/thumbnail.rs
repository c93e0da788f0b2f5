//! Pictures of the games, taken as they run in Chromium.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, imageops::FilterType};
use kineo_browser::{Browser, WebGl};
use kineo_cli::{Server, Site};

pub const SIZE: [u32; 2] = [800, 450];
/// Long enough for a title screen to fade in, and for particles to spread.
const WARM_UP: Duration = Duration::from_secs(3);

/// A JPEG of the game's canvas. A game that logs a problem gives an error instead.
pub fn take(game: &Site) -> Result<Vec<u8>> {
    let picture = browse(game, |browser| {
        browser.set_screen(1280, 720, 1.0)?;
        browser.wait_until("document.querySelector('canvas').dataset.state != 'loading'")?;
        thread::sleep(WARM_UP);
        let [x, y, width, height] = browser.evaluate(
            "(({ x, y, width, height }) => [x, y, width, height].map(Math.round))\
             (document.querySelector('canvas').getBoundingClientRect())",
        )?;
        Ok(DynamicImage::from(browser.screenshot()?).crop_imm(x, y, width, height))
    })?;
    let mut jpeg = Vec::new();
    let small = picture.resize_to_fill(SIZE[0], SIZE[1], FilterType::CatmullRom).into_rgb8();
    JpegEncoder::new_with_quality(&mut jpeg, 82).encode_image(&small)?;
    Ok(jpeg)
}

/// Serves `site` for as long as `look` looks at its front page.
pub fn browse<T>(site: &Site, look: impl FnOnce(&mut Browser) -> Result<T>) -> Result<T> {
    let server = Server::bind(0)?;
    let visit = || {
        let mut browser = Browser::launch(WebGl::On)?;
        browser.visit(&server.url())?;
        let seen = look(&mut browser)?;
        let problems = browser.problems()?;
        ensure!(problems.is_empty(), "the page logged {problems:#?}");
        Ok(seen)
    };
    thread::scope(|scope| {
        scope.spawn(|| server.serve(site));
        let seen = visit();
        server.stop();
        seen
    })
}
