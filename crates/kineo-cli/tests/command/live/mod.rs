//! `kineo serve` and `kineo run`, while a game's files are edited.

mod browser;
mod server;
#[cfg(target_os = "linux")]
mod window;

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::support::{Running, kineo, repository, succeeds};

const SOURCE: &str = include_str!("game.rs");
/// These only bound a failure. A build may have to wait for those of other tests.
const PATIENCE: Duration = Duration::from_secs(60);
const BUILD_PATIENCE: Duration = Duration::from_secs(900);

type Rgb = [u8; 3];
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];
const WHITE: Rgb = [255; 3];

// Places in the game's view.
const SKY: [u32; 2] = [120, 130];
const TILE: [u32; 2] = [20, 130];
const MARK: [u32; 2] = [60, 130];
const LAMP: [u32; 2] = [60, 100];
const BANNER: [u32; 2] = [316, 1];
const PANEL: [u32; 2] = [319, 179];

/// Where the hero stands after this many steps.
fn hero(steps: u32) -> [u32; 2] {
    [20 + 40 * steps, 160]
}

/// A new game, in a folder of its own.
struct Workshop {
    _outer: TempDir,
    folder: PathBuf,
}

impl Workshop {
    /// Tests share a target folder, so each has its own `name`.
    fn new(name: &str) -> Workshop {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join(name);
        succeeds(kineo(["new"]).arg(&folder));
        // With the versions that these tests were built with, so that their work is shared.
        fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        let workshop = Workshop { _outer: outer, folder };
        workshop.save("src/main.rs", SOURCE);
        workshop.save("assets/sky.toml", "color = 0x000040");
        workshop.paint("hero.png", &[GREEN]);
        workshop.paint("tiles.png", &[RED, BLUE]);
        workshop.lay_tile(1);
        workshop.shade("vec4(1, 0, 0, 1)");
        workshop
    }

    /// As careful editors do: under another name first.
    fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        fs::write(path.with_extension("draft"), content).unwrap();
        fs::rename(path.with_extension("draft"), path).unwrap();
    }

    /// Writes a row of squares, straight over the old file.
    fn paint(&self, name: &str, colors: &[Rgb]) {
        let picture =
            image::RgbImage::from_fn(20 * colors.len() as u32, 20, |x, _| colors[x as usize / 20].into());
        picture.save(self.folder.join("assets").join(name)).unwrap();
    }

    fn lay_tile(&self, tile: u32) {
        let map = format!(
            r#"<map version="1.8" orientation="orthogonal" tilewidth="20" tileheight="20" width="1" height="1">
            <tileset firstgid="1" name="tiles" tilewidth="20" tileheight="20"><image source="tiles.png"/></tileset>
            <layer name="ground" width="1" height="1"><data encoding="csv">{tile}</data></layer></map>"#
        );
        self.save("assets/map.tmx", map);
    }

    fn shade(&self, color: &str) {
        self.save(
            "assets/lamp.frag",
            format!("#version 330\nout vec4 color;\nvoid main() {{ color = {color}; }}"),
        );
    }

    fn kineo(&self, arguments: &[&str]) -> Command {
        let mut command = kineo(arguments);
        command.current_dir(&self.folder);
        command
    }
}

/// A running command, and all that it has printed.
struct Terminal {
    process: Running,
    text: Arc<Mutex<String>>,
}

impl Terminal {
    /// Returns once the first build has worked or failed.
    fn start(command: &mut Command) -> Terminal {
        let mut process = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let text = Arc::<Mutex<String>>::default();
        let outputs: [Box<dyn Read + Send>; 2] =
            [Box::new(process.0.stdout.take().unwrap()), Box::new(process.0.stderr.take().unwrap())];
        for (output, text) in outputs.map(|output| (output, text.clone())) {
            thread::spawn(move || {
                BufReader::new(output)
                    .lines()
                    .map_while(Result::ok)
                    .for_each(|line| *text.lock().unwrap() += &(line + "\n"))
            });
        }
        let mut terminal = Terminal { process, text };
        terminal
            .wait(BUILD_PATIENCE, |text| text.contains("Built in") || text.contains("Waiting for a change"));
        terminal
    }

    fn text(&self) -> String {
        self.text.lock().unwrap().clone()
    }

    #[track_caller]
    fn wait(&mut self, patience: Duration, is_there: impl Fn(&str) -> bool) {
        let began = Instant::now();
        while !is_there(&self.text()) {
            assert!(
                began.elapsed() < patience && self.process.0.try_wait().unwrap().is_none(),
                "{}",
                self.text()
            );
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for `words`, and forgets what came before them.
    #[track_caller]
    fn expect(&mut self, words: &str) {
        self.wait(BUILD_PATIENCE, |text| text.contains(words));
        let mut text = self.text.lock().unwrap();
        let end = text.find(words).unwrap() + words.len();
        text.drain(..end);
    }

    fn url(&mut self) -> String {
        self.wait(PATIENCE, |text| text.contains("Serving"));
        self.text().split(' ').find(|word| word.starts_with("http://")).unwrap().to_owned()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The command printed:\n{}", self.text());
        }
    }
}

/// The game's picture and keyboard, on either host.
trait Seat {
    /// At a point of the game's view.
    fn color(&mut self, at: [u32; 2]) -> Rgb;
    /// Takes a `KeyboardEvent.code`.
    fn tap(&mut self, code: &str);
    /// At a point in device pixels from the view's bottom right corner, at the overlay's own scale.
    fn click(&mut self, from_corner: [u32; 2]);
    /// The view's height at the overlay's scale.
    fn height(&self) -> u32;

    /// Saves the game's code, and waits for the new build to start.
    fn restart(&mut self, workshop: &Workshop, terminal: &mut Terminal, source: &str) {
        workshop.save("src/main.rs", source);
        terminal.expect("Built in");
    }

    #[track_caller]
    fn see_that(&mut self, at: [u32; 2], is_wanted: impl Fn(Rgb) -> bool) {
        let began = Instant::now();
        while !is_wanted(self.color(at)) {
            assert!(began.elapsed() < PATIENCE, "{at:?} is {:?}", self.color(at));
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn see(&mut self, at: [u32; 2], color: Rgb) {
        self.see_that(at, |seen| seen == color);
    }
}

fn is_banner([red, green, _]: Rgb) -> bool {
    red > 50 && green < 20
}

/// `file:line` of the line of the game that has `words`.
fn place_of(words: &str) -> String {
    format!("main.rs:{}", SOURCE.lines().position(|line| line.contains(words)).unwrap() + 1)
}

/// Edits each kind of asset under a game that has just started, and leaves them as they were.
fn assets_reload(workshop: &Workshop, terminal: &mut Terminal, seat: &mut impl Seat) {
    seat.see(hero(0), GREEN);
    seat.tap("ArrowRight");
    terminal.expect(&format!("{}: the hero is at 60", place_of("log!")));

    workshop.paint("hero.png", &[WHITE]);
    seat.see(hero(1), WHITE);
    workshop.lay_tile(2);
    seat.see(TILE, BLUE);
    workshop.paint("tiles.png", &[RED, GREEN, WHITE]);
    seat.see(TILE, GREEN);

    workshop.save("assets/sky.toml", "color = ");
    terminal.expect("sky.toml:1");
    seat.see_that(BANNER, is_banner);
    assert_eq!([hero(1), TILE, SKY].map(|at| seat.color(at)), [WHITE, GREEN, [0, 0, 0x40]]);
    workshop.save("assets/sky.toml", "color = 0x004000");
    seat.see(BANNER, [0, 0x40, 0]);
    assert_eq!(seat.color(hero(1)), WHITE);

    workshop.save("assets/sky.toml", "color = 0x000040");
    workshop.paint("tiles.png", &[RED, BLUE]);
    workshop.lay_tile(1);
    workshop.paint("hero.png", &[GREEN]);
    seat.see(hero(1), GREEN);
    seat.see(TILE, RED);
}

/// For a game on GL.
fn a_shader_reloads(workshop: &Workshop, terminal: &mut Terminal, seat: &mut impl Seat) {
    seat.see(LAMP, RED);
    workshop.shade("vec4(0, 0, 1, 1)");
    seat.see(LAMP, BLUE);
    workshop.shade("no_such_colour");
    terminal.expect("lamp.frag:3");
    seat.see_that(BANNER, is_banner);
    assert_eq!(seat.color(LAMP), BLUE);
    workshop.shade("vec4(1, 0, 0, 1)");
    seat.see(LAMP, RED);
}

/// For a game under `--resume` whose hero has taken one step.
fn code_reloads(workshop: &Workshop, terminal: &mut Terminal, seat: &mut impl Seat) {
    workshop.save("src/main.rs", SOURCE.replace("0xff0000", "no_such_colour"));
    terminal.expect("no_such_colour");
    seat.see_that(BANNER, is_banner);
    // The last build plays on, and still follows its assets.
    workshop.paint("hero.png", &[BLUE]);
    seat.see(hero(1), BLUE);

    seat.restart(workshop, terminal, &SOURCE.replace("0xff0000", "0xffffff"));
    seat.see(MARK, WHITE);
    seat.see(hero(1), BLUE);
    seat.see(BANNER, [0, 0, 0x40]);

    seat.tap("KeyP");
    terminal.wait(PATIENCE, |text| text.contains("a forbidden key") && text.contains(&place_of("assert!")));
    seat.restart(workshop, terminal, &SOURCE.replace("Key::P", "Key::O"));
    seat.see(MARK, RED);
    seat.see(hero(1), BLUE);
}

/// Selects the hero in the tree, and types where it should stand.
fn the_overlay_edits_a_node(seat: &mut impl Seat) {
    let sky = seat.color(PANEL);
    seat.tap("F2");
    seat.see_that(PANEL, |color| color != sky);
    // What comes before the panel has answered the last click is lost, so a slow computer tries again.
    let began = Instant::now();
    while seat.color(hero(2)) == sky {
        assert!(began.elapsed() < PATIENCE, "the hero did not move");
        seat.click([150, seat.height() - 178]);
        seat.click([180, 78]);
        ["Digit1", "Digit0", "Digit0", "Enter"].into_iter().for_each(|key| seat.tap(key));
    }
    seat.tap("F2");
    seat.see(PANEL, sky);
    assert_eq!(seat.color(hero(1)), sky);
}
