//! Who can reach `kineo serve`, and what it answers.

use std::io::Write;
use std::net::TcpStream;

use super::*;

/// The status of the answer to a request, which is given up to its last header.
fn status(address: &str, head: &str, body: &str) -> u16 {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "{head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len()).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    let answer = String::from_utf8_lossy(&answer);
    assert!(!answer.to_lowercase().contains("access-control-allow"), "{answer}");
    answer.split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_server_gives_only_the_site_and_heeds_only_its_own_page() {
    let workshop = Workshop::new("guarded");
    let mut terminal = Terminal::start(&mut workshop.kineo(&["serve", "--port=0"]));
    let url = terminal.url();
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let ask = |line: &str, headers: &str, body| {
        status(address, &format!("{line} HTTP/1.1\r\nHost: {address}{headers}"), body)
    };

    assert_eq!(ask("GET /", "", ""), 200);
    for path in ["/Cargo.toml", "/assets/sky.toml", "/../guarded/src/main.rs", "/%2e%2e/guarded/Cargo.toml"] {
        assert_eq!(ask(&format!("GET {path}"), "", ""), 404, "{path}");
    }
    assert_eq!(status(address, "GET / HTTP/1.1\r\nHost: elsewhere.example", ""), 403);

    // All that another site's page can send without being allowed to, and its request to be.
    for line in ["GET /.kineo/news", "POST /.kineo/news", "POST /.kineo/log", "OPTIONS /.kineo/log"] {
        assert_eq!(ask(line, "", "from a stranger"), 403, "{line}");
    }
    assert_eq!(ask("POST /.kineo/log", "\r\nKineo-Page: 1", "\x1b[1mbold"), 200);
    terminal.wait(PATIENCE, |text| text.contains("\u{fffd}[1mbold"));
    assert!(!terminal.text().contains("stranger"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_listens_beyond_this_computer_only_for_a_phone() {
    let workshop = Workshop::new("reachable");
    for (options, address) in
        [(&["serve", "--port=0"][..], "0100007F"), (&["serve", "--port=0", "--phone"], "00000000")]
    {
        let mut terminal = Terminal::start(&mut workshop.kineo(options));
        let port: u16 = terminal.url().trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap();
        let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
        assert!(
            sockets.contains(&format!(": {address}:{port:04X} 00000000:0000 0A")),
            "{options:?}: {sockets}"
        );
    }
}
