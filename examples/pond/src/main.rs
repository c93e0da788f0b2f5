//! Space or a click rolls the die. At a fly, Up catches it and Down leaves it. P pauses.

fn main() {
    kineo::run::<pond::Pond>(pond::CONFIG, pond::BUNDLE);
}
