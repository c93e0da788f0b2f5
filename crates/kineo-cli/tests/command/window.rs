//! A game in a native window, on a virtual X screen.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Running, kineo, repository, succeeds};

/// On a screen of 1280 by 720, hello's window is three times its view, in the top left corner.
const WINDOW: [usize; 2] = [960, 540];

pub struct Screen {
    _server: Running,
    pub display: String,
    /// Where the server keeps its frame buffer.
    memory: TempDir,
}

impl Screen {
    pub fn new() -> Self {
        let memory = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ]);
        let mut server =
            Running(xvfb.arg(memory.path()).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, display: format!(":{}", number.trim()), memory }
    }

    pub fn xdotool(&self, arguments: &str) {
        succeeds(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display));
    }

    /// What it shows now: the red, green and blue at any place.
    pub fn colours(&self) -> impl Fn([usize; 2]) -> [u8; 3] + use<> {
        // The XWD format: a header of big-endian fields, a palette, then rows of 32-bit pixels.
        let dump = fs::read(self.memory.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        move |[x, y]| [2, 1, 0].map(|channel| dump[start + y * stride + x * 4 + channel])
    }

    /// The centre of the small thing that the window shows on a plain background, if it shows one.
    fn sprite(&self) -> Option<[usize; 2]> {
        let colour = self.colours();
        let everywhere = (0..WINDOW[1]).flat_map(|y| (0..WINDOW[0]).map(move |x| [x, y]));
        let covered: Vec<_> = everywhere.filter(|&at| colour(at) != colour([0, 0])).collect();
        let mean = |axis: usize| covered.iter().map(|at| at[axis]).sum::<usize>() / covered.len();
        (300..20_000).contains(&covered.len()).then(|| [mean(0), mean(1)])
    }

    #[track_caller]
    fn wait_for_sprite(&self, game: &mut Running, wanted: impl Fn([usize; 2]) -> bool) -> [usize; 2] {
        let start = Instant::now();
        loop {
            if let Some(at) = self.sprite().filter(|&at| wanted(at)) {
                return at;
            }
            assert_eq!(game.0.try_wait().unwrap(), None, "the game ended");
            assert!(start.elapsed() < Duration::from_secs(60), "the sprite is at {:?}", self.sprite());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn hello_plays_in_a_window_on_gl_and_in_software() {
    let hello = repository().join("examples/hello");
    succeeds(kineo(["exec", "cargo", "build"]).current_dir(&hello));
    for renderer in ["--renderer=gl", "--renderer=software"] {
        let screen = Screen::new();
        let mut run = kineo(["exec", env!("CARGO_BIN_EXE_kineo"), "run", "--", renderer]);
        run.current_dir(&hello).env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY");
        let mut game = Running(run.spawn().unwrap());

        let [x, y] = screen.wait_for_sprite(&mut game, |_| true);
        assert!(x.abs_diff(WINDOW[0] / 2) < 15 && y.abs_diff(WINDOW[1] / 2) < 15, "{renderer}: ({x}, {y})");

        screen.xdotool("search --name ^Hello$ windowfocus --sync");
        screen.xdotool("keydown Right sleep 0.2 keyup Right");
        screen.wait_for_sprite(&mut game, |at| at[0] > x && at[1] == y);
        screen.xdotool("keydown w sleep 0.2 keyup w");
        screen.wait_for_sprite(&mut game, |at| at[1] < y);
    }
}
