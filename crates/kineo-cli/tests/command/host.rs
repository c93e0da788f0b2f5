//! A web host for tests, which can be told to misbehave.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use kineo_cli::{Server, Site};
use tiny_http::{Header, Response, ResponseBox};

/// What goes wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// It is not there.
    Missing,
    /// Only its first half was uploaded.
    CutOff,
    /// The next request for it fails, and later ones succeed.
    FailsOnce,
    /// Its second half waits until the fault is mended.
    Stalls,
}

#[derive(Default)]
struct Records {
    faults: BTreeMap<String, Fault>,
    requests: Vec<String>,
}

/// Serves a site until it is dropped.
pub struct Host {
    server: Arc<Server>,
    records: Arc<Mutex<Records>>,
}

impl Host {
    pub fn new(site: &'static Site) -> Self {
        let host = Self { server: Arc::new(Server::bind(0).unwrap()), records: Arc::default() };
        let (server, records) = (host.server.clone(), Arc::downgrade(&host.records));
        std::thread::spawn(move || server.serve_with(|url| respond(site, &records, url)));
        host
    }

    pub fn url(&self) -> String {
        self.server.url()
    }

    pub fn spoil(&self, url: &str, fault: Fault) {
        self.records.lock().unwrap().faults.insert(url.to_owned(), fault);
    }

    pub fn mend(&self) {
        self.records.lock().unwrap().faults.clear();
    }

    /// The files asked for so far, in order.
    pub fn requests(&self) -> Vec<String> {
        self.records.lock().unwrap().requests.clone()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.server.stop();
    }
}

fn respond(site: &'static Site, shared: &Weak<Mutex<Records>>, url: &str) -> Option<ResponseBox> {
    let records = shared.upgrade()?;
    let mut records = records.lock().unwrap();
    records.requests.push(url.to_owned());
    let bytes = &site.get(url)?.bytes[..];
    let (first_half, second_half) = bytes.split_at(bytes.len() / 2);
    Some(match records.faults.get(url) {
        None => Response::from_data(bytes).boxed(),
        Some(Fault::Missing) => return None,
        Some(Fault::CutOff) => Response::from_data(first_half).boxed(),
        Some(Fault::FailsOnce) => {
            records.faults.remove(url);
            Response::empty(503).boxed()
        }
        Some(Fault::Stalls) => {
            let body = Cursor::new(first_half).chain(Stall(shared.clone())).chain(second_half);
            Response::empty(200).with_data(body, Some(bytes.len())).boxed()
        }
    })
}

/// An empty reader that blocks for as long as its host has a fault.
struct Stall(Weak<Mutex<Records>>);

impl Read for Stall {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        while self.0.upgrade().is_some_and(|records| !records.lock().unwrap().faults.is_empty()) {
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(0)
    }
}

/// A host like itch.io's: files at a deep path, no types but a page's, and 403 for anything else.
pub struct Strict {
    server: Arc<tiny_http::Server>,
    files: Arc<Mutex<BTreeMap<String, Vec<u8>>>>,
}

impl Strict {
    const FOLDER: &str = "/html/123%20456/game/";

    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Self {
        let host = Self {
            server: Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap()),
            files: Arc::new(files.into()),
        };
        let (server, files) = (host.server.clone(), host.files.clone());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let path = request.url().split('?').next().unwrap().strip_prefix(Self::FOLDER);
                let name =
                    path.map(|name| if name.is_empty() { "index.html" } else { name }).unwrap_or_default();
                let kind = match name.rsplit('.').next() {
                    Some("html") => "text/html",
                    Some("js") => "text/javascript",
                    _ => "application/octet-stream",
                };
                let found = files.lock().unwrap().get(name).cloned();
                let status = if found.is_some() { 200 } else { 403 };
                let response = Response::from_data(found.unwrap_or_default()).with_status_code(status);
                _ = request.respond(response.with_header(Header::from_bytes("Content-Type", kind).unwrap()));
            }
        });
        host
    }

    pub fn url(&self) -> String {
        format!("http://{}{}", self.server.server_addr(), Self::FOLDER)
    }

    /// Replaces all that it serves.
    pub fn publish(&self, files: BTreeMap<String, Vec<u8>>) {
        *self.files.lock().unwrap() = files;
    }
}

impl Drop for Strict {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
