//! The real window's contents, driven by clicks and keys.

use crate::support::*;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use kineo_core::math::vec2;
use kineo_core::tilemap::Tile;
use kineo_editor::model::{Map, Property, PropertyKind};
use kineo_editor::ui::{Editor, Launch, Options};
use std::path::Path;
use std::sync::mpsc;

struct Window {
    harness: Harness<'static, Editor>,
    launches: mpsc::Receiver<Launch>,
}

impl Window {
    fn open(folder: &Folder, path: &Path) -> Window {
        let (sender, launches) = mpsc::channel();
        let player = Box::new(move |launch: &Launch| {
            sender.send(launch.clone()).map(|()| String::new()).map_err(|why| why.to_string())
        });
        let editor = Editor::new(path, Options { recovery_folder: folder.recovery(), player }).unwrap();
        let builder = Harness::builder().with_size([1100.0, 800.0]).with_step_dt(0.1);
        let mut window = Window {
            harness: builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor),
            launches,
        };
        window.settle();
        window
    }

    /// Lasts long enough that two clicks are not a double click.
    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(4);
        self
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.settle()
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).press(Modifiers::COMMAND, Key::A).write(text)
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Text(text.into()));
        self.settle()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    fn save(&mut self) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::S)
    }

    fn drag_between(&mut self, button: PointerButton, [from, to]: [Pos2; 2]) -> &mut Self {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.harness.hover_at(pos);
            self.harness.run_steps(2);
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle()
    }

    /// Drags between two points of the map.
    fn drag(&mut self, button: PointerButton, ends: [[f32; 2]; 2]) -> &mut Self {
        self.drag_between(button, ends.map(|[x, y]| self.harness.state().to_screen(vec2(x, y)).unwrap()))
    }

    fn tap(&mut self, point: [f32; 2]) -> &mut Self {
        self.drag(PointerButton::Primary, [point; 2])
    }

    /// Drags over the tileset, from one of its four tiles to another.
    fn choose_tiles(&mut self, ends: [u8; 2]) -> &mut Self {
        let sheet = self.harness.get_by_label("Tiles of the tileset").rect();
        self.drag_between(
            PointerButton::Primary,
            ends.map(|tile| sheet.lerp_inside([(f32::from(tile) + 0.5) / 4.0, 0.5])),
        )
    }

    fn map(&self) -> &Map {
        self.harness.state().session().unwrap().map()
    }

    fn layers(&self) -> Vec<&str> {
        self.map().layers().iter().map(|row| row.layer.name()).collect()
    }

    fn asks(&self, title: &str) -> bool {
        self.harness.query_by_label(title).is_some()
    }
}

#[test]
fn a_new_map_gets_a_tileset_is_painted_and_is_saved() {
    let folder = Folder::new();
    std::fs::rename(folder.path("colours.png"), folder.path("new tilés.png")).unwrap();
    let mut window = Window::open(&folder, &folder.path("levels/first.tmj"));
    window.fill("Columns", "8").fill("Rows", "6").click("Create");
    window.click("Add a tileset").click("new tilés.png").click("Create");
    window.choose_tiles([1, 2]).key(Key::X).tap([24.0, 8.0]);
    window.choose_tiles([0, 0]).drag(PointerButton::Primary, [[8.0, 40.0], [40.0, 40.0]]);
    window.key(Key::E).tap([24.0, 40.0]).save();

    let saved = parse(&folder.read("levels/first.tmj"));
    let flipped = [([1, 0], Tile::new(3).flip_x()), ([2, 0], Tile::new(2).flip_x())];
    assert_eq!(
        tiles(named(&saved, "Tiles")),
        [flipped, [([0, 2], Tile::new(1)), ([2, 2], Tile::new(1))]].concat()
    );
    assert_eq!(saved.root().child("tileset").unwrap().text("source"), Some("../new tilés.tsx"));
    assert_eq!(saved.root().number("height"), Some(6));
    assert!(kineo_bake::bake_file(folder.path("levels/first.tmj"), None).unwrap().warnings.is_empty());
}

#[test]
fn the_right_button_picks_a_stamp_and_each_stroke_is_undone_alone() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    window.drag(PointerButton::Secondary, [[24.0, 24.0]; 2]).tap([8.0, 40.0]);
    let once = window.map().text();
    assert!(once.contains("\n2147483650,0,0,4\n"), "{once}");
    window.click("Bucket fill").tap([40.0, 8.0]).press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.map().text(), once);
    window.click("Undo");
    assert_eq!(window.map().text(), ODD_XML);
    window.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(window.map().text(), once);
}

#[test]
fn layers_are_added_renamed_reordered_hidden_and_locked() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.new_map("a.tmx", "orthogonal"));
    window.click("Add a layer");
    window.harness.get_by_role_and_label(egui::accesskit::Role::Button, "Tile layer").click();
    // Were it not in a field, each of these letters would be a shortcut.
    window.settle().key(Key::F2).key(Key::E).write("Roof").key(Key::Enter).click("Raise the layer");
    assert_eq!(window.layers(), ["Tiles", "Objects", "Roof"]);

    let [roof, tiles] = ["Roof", "Tiles"].map(|name| window.harness.get_by_label(name).rect());
    window
        .drag_between(PointerButton::Primary, [roof.center(), tiles.center_bottom() - egui::vec2(0.0, 3.0)]);
    assert_eq!(window.layers(), ["Roof", "Tiles", "Objects"]);

    window.click("Hide Tiles").click("Lock Roof").choose_tiles([0, 0]).tap([8.0, 8.0]);
    assert!(window.asks("The layer \"Roof\" is locked"));
    assert_eq!(named(window.map(), "Tiles").flag("visible"), Some(false));
    window.click("Unlock Roof").tap([8.0, 8.0]);
    assert_eq!(crate::support::tiles(named(window.map(), "Roof")), [([0, 0], Tile::new(1))]);
}

#[test]
fn a_kind_is_placed_given_properties_copied_and_played() {
    let folder = Folder::new();
    folder.write("kinds.toml", crate::palette::KINDS);
    folder.write("enemies.json", crate::palette::ENEMIES);
    let mut window = Window::open(&folder, &folder.new_map("a.tmx", "orthogonal"));
    window.click("Kinds").click("crab").tap([40.0, 40.0]).key(Key::Escape);
    window.fill("Value of count", "12").key(Key::Enter).click("Value of drops").click("gem");
    window
        .click("Add a property to the object")
        .write("angry")
        .click("bool")
        .click("Value of angry")
        .click("Remove gap");
    window.drag(PointerButton::Primary, [[40.0, 40.0], [60.0, 50.0]]);
    window.harness.event(Event::Copy);
    window.settle().tap([100.0, 120.0]).harness.event(Event::Paste("anything".into()));
    window.settle().key(Key::F6);

    let saved = parse(&folder.read("a.tmx"));
    let crabs: Vec<_> = named(&saved, "Objects").all("object").collect();
    let places: Vec<_> =
        crabs.iter().map(|crab| ["type", "x", "y"].map(|field| crab.text(field).unwrap())).collect();
    assert_eq!(places, [["crab", "60", "50"], ["crab", "100", "120"]]);
    let properties = [
        ("angry", PropertyKind::Bool, "true"),
        ("count", PropertyKind::Int, "12"),
        ("drops", PropertyKind::String, "gem"),
    ];
    assert_eq!(crabs[1].properties(), properties.map(|(name, kind, value)| Property::new(name, kind, value)));
    let options = vec![("map", "a.tmx".to_owned()), ("at", "100,120".to_owned())];
    assert_eq!(window.launches.try_recv(), Ok(Launch { assets: folder.path(""), options, in_browser: true }));
}

#[test]
fn looking_through_the_fields_changes_nothing() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    window.click("List of objects").click("door  trigger  #1").click("Name field");
    (0..12).for_each(|_| _ = window.key(Key::Tab));
    assert_eq!(window.harness.state().session().unwrap().document.history.next_undo(), None);
}

#[test]
fn closing_the_window_asks_about_changes() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    let close = |window: &mut Window| {
        window
            .harness
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        window.harness.step();
        assert!(
            window.harness.output().viewport_output[&ViewportId::ROOT]
                .commands
                .contains(&ViewportCommand::CancelClose)
        );
        assert!(window.settle().asks("Save the changes?"));
    };
    close(window.click("Hide Ground"));
    assert!(window.key(Key::Escape).harness.state().session().is_some() && folder.read("odd.tmx") == ODD_XML);
    close(&mut window);
    assert!(window.click("Save changes").harness.state().session().is_none());
    assert!(folder.read("odd.tmx").contains(r#"visible="0""#));
}

#[test]
fn a_change_on_disk_is_taken_if_nothing_is_unsaved_and_otherwise_asked_about() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    folder.write("odd.tmx", ODD_XML.replace("Ground", "Theirs!"));
    window.harness.run_steps(12);
    assert_eq!(window.layers()[0], "Theirs!");

    window.click("Hide Theirs!");
    let again = ODD_XML.replace("Ground", "Again");
    folder.write("odd.tmx", &again);
    assert!(window.key(Key::F5).key(Key::Enter).asks("The file has changed"));
    assert!(folder.read("odd.tmx") == again && window.launches.try_recv().is_err());
    window.click("Overwrite");
    assert!(folder.read("odd.tmx").contains("Theirs!") && window.launches.try_recv().is_ok());
}

#[test]
fn a_map_that_cannot_be_opened_leaves_the_open_one_and_its_changes() {
    let folder = Folder::new();
    folder.write("broken.tmx", "<map");
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    window
        .click("Hide Ground")
        .press(Modifiers::COMMAND, Key::O)
        .write("brok")
        .key(Key::Enter)
        .click("Discard");
    assert!(window.harness.query_by_label_contains("invalid XML").is_some());
    assert!(window.click("OK").asks("Show Ground") && folder.read("broken.tmx") == "<map");
}

#[test]
fn the_next_run_offers_what_a_killed_one_had_not_saved() {
    let folder = Folder::new();
    let path = folder.write("odd.tmx", ODD_XML);
    let mut killed = Window::open(&folder, &path);
    killed.click("Hide Ground").harness.run_steps(12);
    let is_kept = |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|own| own == "unsaved");
    for _ in
        (0..2000).take_while(|_| !folder.recovery().read_dir().is_ok_and(|all| all.flatten().any(is_kept)))
    {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    drop(killed);

    let mut window = Window::open(&folder, &path);
    window.harness.run_steps(12);
    assert!(window.click("Recover").asks("Show Ground") && folder.read("odd.tmx") == ODD_XML);
    window.save();
    assert!(!Window::open(&folder, &path).asks("Recover"));
}

#[test]
fn the_click_that_closes_a_menu_does_not_paint() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &folder.write("odd.tmx", ODD_XML));
    window.choose_tiles([1, 1]).click("File").tap([40.0, 24.0]);
    assert_eq!(window.map().text(), ODD_XML);
    assert_ne!(window.tap([40.0, 24.0]).map().text(), ODD_XML);
}
