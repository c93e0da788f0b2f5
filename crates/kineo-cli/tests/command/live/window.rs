//! `kineo run`, on a virtual X screen.

use super::*;
use crate::window::Screen;

/// The window is three times the game's view, in the top left corner.
impl Seat for Screen {
    fn color(&mut self, at: [u32; 2]) -> Rgb {
        self.colours()(at.map(|at| at as usize * 3 + 1))
    }

    fn tap(&mut self, code: &str) {
        let key =
            ["Arrow", "Key", "Digit"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(code);
        self.xdotool("search --name ^Workshop$ windowfocus --sync");
        self.xdotool(&format!("key {}", key.replace("Enter", "Return")));
    }

    fn click(&mut self, [left, up]: [u32; 2]) {
        self.xdotool(&format!("mousemove {} {} click 1 sleep 0.5", 960 - left, 540 - up));
    }

    fn height(&self) -> u32 {
        540
    }
}

#[test]
fn a_window_follows_what_is_saved_and_web_builds_leave_its_build_alone() {
    let (workshop, mut screen) = (Workshop::new("windowed"), Screen::new());
    let run = |screen: &Screen| {
        let mut run = workshop.kineo(&["run", "--resume"]);
        run.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY").env("CARGO_TERM_QUIET", "false");
        Terminal::start(&mut run)
    };
    let mut terminal = run(&screen);
    terminal.expect("Compiling windowed");
    terminal.expect("Built in");
    assets_reload(&workshop, &mut terminal, &mut screen);
    a_shader_reloads(&workshop, &mut terminal, &mut screen);
    code_reloads(&workshop, &mut terminal, &mut screen);
    the_overlay_edits_a_node(&mut screen);

    // The game does not outlive the command.
    drop(terminal);
    screen.see(MARK, [0; 3]);

    let serve =
        || Terminal::start(workshop.kineo(&["serve", "--port=0"]).env("CARGO_TERM_QUIET", "false")).text();
    assert!(serve().contains("Compiling windowed"));
    for again in [run(&screen).text(), serve()] {
        assert!(again.contains("Built in") && !again.contains("Compiling"), "{again}");
    }
}
