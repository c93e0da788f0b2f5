//! A web host for tests, which can be told to misbehave.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use kineo_cli::{Server, Site};
use tiny_http::{Response, ResponseBox};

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
