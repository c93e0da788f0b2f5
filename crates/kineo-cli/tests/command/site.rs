//! Writing a site to a folder, and serving it.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use kineo_cli::{Server, Site, SiteFile};

use crate::support::files_in;

fn site(files: &[(&str, &str)]) -> Site {
    let mut site = Site::default();
    for (url, text) in files {
        site.insert(*url, SiteFile { bytes: text.as_bytes().to_vec(), at_start: true });
    }
    site
}

fn names_in(folder: &Path) -> Vec<String> {
    files_in(folder).into_keys().collect()
}

#[test]
fn a_build_removes_its_own_stale_files_and_no_others() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("CNAME"), "mine").unwrap();
    site(&[("index.html", "one"), ("1.wasm", "1"), ("a/b/1.js", "1")]).write(out.path()).unwrap();
    fs::write(out.path().join("0123456789.wasm"), "mine too").unwrap();

    site(&[("index.html", "two"), ("2.wasm", "2")]).write(out.path()).unwrap();

    assert_eq!(names_in(out.path()), [".kineo-files", "0123456789.wasm", "2.wasm", "CNAME", "index.html"]);
    assert!(!out.path().join("a").exists());
}

#[test]
fn a_build_does_not_overwrite_a_page_that_it_did_not_write() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("index.html"), "my home page").unwrap();
    let before = files_in(out.path());

    let error = site(&[("index.html", "game"), ("1.wasm", "1")]).write(out.path()).unwrap_err();

    assert!(error.to_string().contains("index.html was not written by"), "{error}");
    assert_eq!(files_in(out.path()), before);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_previous_site_whole() {
    let out = tempfile::tempdir().unwrap();
    site(&[("index.html", "one"), ("1.wasm", "1")]).write(out.path()).unwrap();
    fs::write(out.path().join("z"), "a file where a folder is needed").unwrap();

    site(&[("index.html", "two"), ("2.wasm", "2"), ("z/2.js", "2")]).write(out.path()).unwrap_err();

    let files = files_in(out.path());
    assert_eq!((&files["index.html"][..], &files["1.wasm"][..]), (&b"one"[..], &b"1"[..]));
    site(&[("index.html", "three")]).write(out.path()).unwrap();
    assert_eq!(names_in(out.path()), [".kineo-files", "index.html", "z"]);
}

#[test]
fn a_damaged_record_cannot_delete_outside_the_folder() {
    let parent = tempfile::tempdir().unwrap();
    let (out, neighbour) = (parent.path().join("site"), parent.path().join("notes.txt"));
    fs::create_dir(&out).unwrap();
    fs::write(&neighbour, "mine").unwrap();
    fs::write(out.join(".kineo-files"), format!("../notes.txt\r\n{}\r\n\r\n", neighbour.display())).unwrap();

    site(&[("index.html", "game")]).write(&out).unwrap();

    assert!(neighbour.exists());
}

/// The whole response to a request for `path`, sent exactly as written.
pub fn get(url: &str, path: &str) -> String {
    let mut socket = TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    write!(socket, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    let mut response = Vec::new();
    socket.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into_owned()
}

#[test]
fn the_server_answers_on_loopback_with_the_site_and_nothing_else() {
    let site = site(&[("index.html", "the page"), ("a b.wasm", "the module")]);
    let server = Server::bind(0).unwrap();
    let paths = ["/?renderer=canvas", "/a%20b.wasm", "/Cargo.toml", "/../Cargo.toml"];
    let [page, module, beside, above] = std::thread::scope(|scope| {
        scope.spawn(|| server.serve(&site));
        let responses = paths.map(|path| get(&server.url(), path));
        server.stop();
        responses
    });

    assert!(server.url().starts_with("http://127.0.0.1:"));
    assert!(page.contains("text/html") && page.ends_with("the page"), "{page}");
    assert!(module.contains("application/wasm") && module.ends_with("the module"), "{module}");
    assert!(beside.contains(" 404 ") && above.contains(" 404 "), "{beside}{above}");
}
