//! Nothing is lost between the editor and the disk.

use crate::support::*;
use kineo_editor::model::{Document, Recovery, SaveError};
use kineo_editor::session::Session;
use std::fs;

fn rename_ground(document: &mut Document, name: &str) {
    let mut map = document.map().clone();
    let ground = map.layers()[0].layer.key();
    map.get_mut(ground).unwrap().set_text("name", name);
    document.history.record(name, map);
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten_unasked() {
    let folder = Folder::new();
    let mut document = Document::open(&folder.write("a.tmx", ODD_XML)).unwrap();
    rename_ground(&mut document, "Mine");
    let theirs = ODD_XML.replace("Ground", "Theirs");
    folder.write("a.tmx", &theirs);
    assert!(matches!(document.save(), Err(SaveError::ChangedOnDisk)));
    assert_eq!(folder.read("a.tmx"), theirs);

    document.reload(|_| Ok(())).unwrap();
    assert!(!document.is_modified() && document.map().text() == theirs);
    document.history.undo();
    document.save().unwrap();
    assert_eq!(folder.read("a.tmx"), ODD_XML.replace("Ground", "Mine"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "a temporary file is left");
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_whole_and_keeps_its_link_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let real = folder.write("real.tmx", ODD_XML);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path("link.tmx")).unwrap();
    let reader = fs::File::open(&real).unwrap();

    let mut document = Document::open(&folder.path("link.tmx")).unwrap();
    rename_ground(&mut document, "Mine");
    document.save().unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), ODD_XML, "it was written in place");
    assert!(folder.path("link.tmx").is_symlink() && folder.read("real.tmx").contains("Mine"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    rename_ground(&mut document, "Again");
    assert!(document.save().unwrap_err().to_string().contains("read-only"));
    assert!(document.is_modified() && folder.read("real.tmx").contains("Mine"));
}

#[test]
fn a_new_file_never_takes_the_place_of_another() {
    let folder = Folder::new();
    let mut document = Document::open(&folder.write("a.tmx", ODD_XML)).unwrap();
    folder.write("b.tmx", "precious");
    assert!(document.save_as("b.tmx").unwrap_err().to_string().contains("exists already"));
    assert!(Document::create(&folder.path("b.tmx"), document.map()).is_err());
    assert!(document.save_as("../c.tmx").is_err() && document.save_as("c.tmj").is_err());
    assert_eq!(folder.read("b.tmx"), "precious");
}

#[test]
fn work_that_was_never_saved_is_recovered_and_still_minds_the_disk() {
    let folder = Folder::new();
    let path = folder.write("a.tmx", ODD_XML);
    let mut killed = Document::open(&path).unwrap();
    let mut recovery = Recovery::new(&folder.recovery(), &killed);
    rename_ground(&mut killed, "Unsaved");
    recovery.keep(&killed).unwrap();
    recovery.wait().unwrap();
    folder.write("a.tmx", ODD_XML.replace("Café", "Edited since"));

    let mut document = Document::open(&path).unwrap();
    let mut recovery = Recovery::new(&folder.recovery(), &document);
    assert!(recovery.is_waiting());
    recovery.restore(&mut document, |_| Ok(())).unwrap();
    assert_eq!(document.map().text(), killed.map().text());
    assert!(matches!(document.save(), Err(SaveError::ChangedOnDisk)));

    document.overwrite().unwrap();
    recovery.keep(&document).unwrap();
    assert!(!Recovery::new(&folder.recovery(), &document).is_waiting());
}

#[test]
fn a_map_that_cannot_be_opened_is_explained_at_its_line() {
    let folder = Folder::new();
    let cases = [
        (ODD_XML.replace("colours.png", "color.png"), "bad.tmx:17:3"),
        (ODD_XML.replace("y=\"40\"", "y=\"far\""), "bad.tmx:46:38"),
        (ODD_XML.replace("0,0,0,4", "0,0,0"), "need 12 tiles"),
        ("<tileset/>".to_owned(), "where a map is needed"),
    ];
    for (text, expected) in cases {
        let error = Session::open(&folder.write("bad.tmx", &text)).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(folder.read("bad.tmx"), text);
    }
}
