//! Hats at Midnight. The game is a library, so that its tests can play it.

fn main() {
    kineo::run::<wizards::Wizards>(wizards::CONFIG, wizards::BUNDLE);
}
