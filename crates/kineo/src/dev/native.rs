//! Takes what `kineo run` writes to the game's standard input.

use crate::native::files;
use crate::scene::Scene;
use kineo_pack::live::{LINK_VARIABLE, Message};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Instant;

/// The files that the game was built with.
pub(crate) static BUILT_FILES: OnceLock<&[&[u8]]> = OnceLock::new();
/// The files that have come since the build, by number.
static NEWER_FILES: Mutex<BTreeMap<u32, Vec<u8>>> = Mutex::new(BTreeMap::new());

thread_local! {
    static MESSAGES: Receiver<Message> = listen();
}

fn listen() -> Receiver<Message> {
    let (sender, messages) = channel();
    if std::env::var_os(LINK_VARIABLE).is_some() {
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut io::stdin())).for_each(|message| _ = sender.send(message));
            // The command has gone, or has a newer build. A hidden window runs no frame to hear that in.
            std::process::exit(0)
        });
    }
    messages
}

fn read(input: &mut impl Read) -> Option<Message> {
    let mut length = [0; 4];
    input.read_exact(&mut length).ok()?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    input.read_exact(&mut bytes).ok()?;
    kineo_pack::decode(&bytes).ok()
}

/// A file that the build does not have.
pub(crate) fn newer_file(number: u32) -> Option<Vec<u8>> {
    NEWER_FILES.lock().ok()?.get(&number).cloned()
}

/// Applies the updates that are waiting. Returns what is now wrong, if that may have changed.
pub(super) fn receive(scene: &mut Scene) -> Option<String> {
    let mut problem = None;
    while let Ok(message) = MESSAGES.with(Receiver::try_recv) {
        match message {
            Message::Problem(text) => problem = Some(text),
            Message::Assets { update, new, numbers } => {
                if let Ok(mut files) = NEWER_FILES.lock() {
                    files.retain(|number, _| numbers.contains(number));
                    files.extend(new);
                }
                let (built, mut served) = (BUILT_FILES.get().copied().unwrap_or_default(), Ok(()));
                let reloaded = scene.reload(&update, |assets| served = files::serve(assets, built));
                if let Err(damaged) = reloaded.and(served) {
                    panic!("{damaged}");
                }
            }
        }
    }
    problem
}

/// Milliseconds on a steady clock.
pub(super) fn milliseconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64() * 1000.0
}

/// The bytes that the process has in memory.
pub(super) fn memory() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
