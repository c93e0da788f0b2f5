//! `kineo serve`, in Chromium.

use kineo_browser::{Browser, WebGl};

use super::*;
use crate::play::RENDERERS;

/// The page is twice the game's view.
impl Seat for Browser {
    fn color(&mut self, [x, y]: [u32; 2]) -> Rgb {
        let picture = self.screenshot().unwrap();
        [0, 1, 2].map(|channel| picture[(x * 2 + 1, y * 2 + 1)][channel])
    }

    fn tap(&mut self, code: &str) {
        self.key_down(code).and_then(|()| self.key_up(code)).unwrap();
    }

    fn click(&mut self, [left, up]: [u32; 2]) {
        let at = [640 - left, 360 - up].map(f64::from);
        self.mouse_down("left", at).and_then(|()| self.mouse_up("left", at)).unwrap();
        self.evaluate::<f64>(
            "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))",
        )
        .unwrap();
    }

    fn height(&self) -> u32 {
        360
    }

    // A screenshot that is asked for while the page reloads never comes.
    fn restart(&mut self, workshop: &Workshop, terminal: &mut Terminal, source: &str) {
        wait_across_pages(self, "window.isOld = true");
        workshop.save("src/main.rs", source);
        terminal.expect("Built in");
        wait_across_pages(self, "!window.isOld && document.querySelector('[data-state=running]')");
    }
}

#[track_caller]
fn wait_across_pages(page: &mut Browser, condition: &str) {
    let began = Instant::now();
    while let Err(error) = page.wait_until(condition) {
        assert!(began.elapsed() < PATIENCE, "{error}");
    }
}

#[test]
fn a_page_follows_what_is_saved_and_keeps_its_state() {
    let workshop = Workshop::new("served");
    workshop.save("src/main.rs", SOURCE.replace("0xff0000", "\"<b>red</b>\""));
    let mut terminal = Terminal::start(&mut workshop.kineo(&["serve", "--port=0", "--resume"]));
    let url = terminal.url();
    let mut page = Browser::launch(WebGl::On).unwrap();
    page.set_screen(640, 360, 1.0).unwrap();

    page.visit(&url).unwrap();
    wait_across_pages(&mut page, "document.body?.innerText.includes('<b>red</b>')");
    page.restart(&workshop, &mut terminal, SOURCE);
    page.see(MARK, RED);

    // A page that opens later starts with the newest assets.
    workshop.save("assets/sky.toml", "color = 0x404040");
    page.see(SKY, [0x40; 3]);
    page.visit(&url).unwrap();
    page.see(SKY, [0x40; 3]);
    workshop.save("assets/sky.toml", "color = 0x000040");

    for renderer in RENDERERS {
        page.visit(&format!("{url}?renderer={renderer}")).unwrap();
        assets_reload(&workshop, &mut terminal, &mut page);
        if renderer == "webgl" {
            a_shader_reloads(&workshop, &mut terminal, &mut page);
        }
    }
    assert!(!terminal.text().contains("Built in"), "an asset was not worth a build");
    let problems = page.problems().unwrap();
    assert!(problems.iter().all(|problem| problem.contains("draws with its stand-in")), "{problems:?}");
    code_reloads(&workshop, &mut terminal, &mut page);
    the_overlay_edits_a_node(&mut page);
}
