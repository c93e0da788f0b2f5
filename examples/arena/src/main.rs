//! Options: `bodies=N` fills an arena that grows to suit. `skip=N` runs N ticks before the first
//! frame. `record=FILE` and `replay=FILE` work in a release too.

fn main() {
    kineo::run::<arena::Arena>(arena::CONFIG, arena::BUNDLE);
}
