//! Serving a site to browsers on the same computer.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, ResponseBox, StatusCode};

use crate::site::{self, ENTRY, Site};

/// An HTTP server on the loopback address. It answers from memory and never opens a file.
pub struct Server {
    http: tiny_http::Server,
}

impl Server {
    /// Listens on `port`, or on any free port if that is 0.
    pub fn bind(port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}\n  help: choose another with --port, or any with --port 0")
        })?;
        Ok(Self { http })
    }

    /// The address of the entry page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.http.server_addr())
    }

    /// Answers requests for the files of `site` until [`stop`](Self::stop) is called.
    pub fn serve(&self, site: &Site) {
        self.serve_with(|url| site.get(url).map(|file| Response::from_data(file.bytes.clone()).boxed()));
    }

    /// Like [`serve`](Self::serve), but `find` gives the response for each relative URL.
    pub fn serve_with(&self, find: impl Fn(&str) -> Option<ResponseBox> + Sync) {
        std::thread::scope(|scope| {
            // A thread each, so that a large download holds up no other.
            for request in self.http.incoming_requests() {
                scope.spawn(|| answer(request, &find));
            }
        });
    }

    /// Makes `serve` return, once the requests in progress are answered.
    pub fn stop(&self) {
        self.http.unblock();
    }
}

fn answer(request: Request, find: impl Fn(&str) -> Option<ResponseBox>) {
    let path = request.url().split('?').next().unwrap_or_default();
    let path = percent_encoding::percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let url = if path.is_empty() { ENTRY } else { &path };
    let response = match find(url) {
        Some(found) => found
            .with_header(header("Content-Type", site::media_type(url)))
            .with_header(header("Cache-Control", "no-cache"))
            // As static hosts do: the length is stated, whatever the size.
            .with_chunked_threshold(usize::MAX),
        None => Response::from_string("Not found").with_status_code(StatusCode(404)).boxed(),
    };
    // A browser that has left the page has closed the connection, which is no fault.
    _ = request.respond(response);
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("these headers are ASCII")
}
