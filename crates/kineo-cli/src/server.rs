//! Serving a site to browsers on the same computer or network.

use std::io;
use std::net::{IpAddr, Ipv4Addr};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, ResponseBox};

use crate::site::{self, ENTRY, Site};

/// Who can connect to a [`Server`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Only this computer.
    Computer,
    /// Any device that has a route to it.
    Network,
}

/// An HTTP server that answers from memory and never opens a file.
pub struct Server {
    http: tiny_http::Server,
}

impl Server {
    /// Listens on `port` of the loopback address, or on any free port if that is 0.
    pub fn bind(port: u16) -> Result<Self> {
        Self::bind_for(Reach::Computer, port)
    }

    /// Like [`bind`](Self::bind), for other devices too if `reach` says so.
    pub fn bind_for(reach: Reach, port: u16) -> Result<Self> {
        let address = if reach == Reach::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let http = tiny_http::Server::http((address, port)).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}\n  help: choose another with --port, or any with --port 0")
        })?;
        Ok(Self { http })
    }

    /// The address of the entry page, for this computer.
    pub fn url(&self) -> String {
        self.url_at(Ipv4Addr::LOCALHOST.into())
    }

    /// The addresses of the entry page for other devices, one for each network.
    pub(crate) fn network_urls(&self) -> io::Result<Vec<String>> {
        let addresses = if_addrs::get_if_addrs()?.into_iter().map(|interface| interface.ip());
        Ok(addresses.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).map(|ip| self.url_at(ip)).collect())
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!("http://{ip}:{}/", self.port())
    }

    pub(crate) fn port(&self) -> u16 {
        self.http.server_addr().to_ip().map_or(0, |address| address.port())
    }

    /// Answers requests for the files of `site` until [`stop`](Self::stop) is called.
    pub fn serve(&self, site: &Site) {
        self.serve_with(|url| site.get(url).map(|file| Response::from_data(file.bytes.clone()).boxed()));
    }

    /// Like [`serve`](Self::serve), but `find` gives the response for each relative URL.
    pub fn serve_with(&self, find: impl Fn(&str) -> Option<ResponseBox> + Sync) {
        self.serve_requests(|url, _| find(url));
    }

    /// Like [`serve_with`](Self::serve_with), and `find` can read the request.
    pub(crate) fn serve_requests(&self, find: impl Fn(&str, &mut Request) -> Option<ResponseBox> + Sync) {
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

fn answer(mut request: Request, find: impl Fn(&str, &mut Request) -> Option<ResponseBox>) {
    if !is_addressed_here(&request) {
        let refusal = Response::from_string("Open this server as localhost, or by its IP address");
        _ = request.respond(refusal.with_status_code(403));
        return;
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let path =
        percent_encoding::percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy().into_owned();
    let url = if path.is_empty() { ENTRY } else { &path };
    let response = match find(url, &mut request) {
        Some(found) => found
            .with_header(header("Content-Type", site::media_type(url)))
            .with_header(header("Cache-Control", "no-cache"))
            // As static hosts do: the length is stated, whatever the size.
            .with_chunked_threshold(usize::MAX),
        None => Response::from_string("Not found").with_status_code(404).boxed(),
    };
    // A browser that has left the page has closed the connection, which is no fault.
    _ = request.respond(response);
}

/// A site could point its own name at this computer, and its pages would then count as the game's.
fn is_addressed_here(request: &Request) -> bool {
    request.headers().iter().filter(|header| header.field.equiv("Host")).all(|header| {
        let host = header.value.as_str();
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        name.eq_ignore_ascii_case("localhost") || name.parse::<Ipv4Addr>().is_ok()
    })
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("these headers are ASCII")
}
