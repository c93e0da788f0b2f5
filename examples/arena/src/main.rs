//! Options: `bodies=N` fills an arena that grows to suit. `skip=N` runs N ticks before the first
//! frame, and `hash=HEX` stops the game unless that is its state by then.

fn main() {
    kineo::run::<arena::Arena>(arena::CONFIG, arena::BUNDLE);
}
