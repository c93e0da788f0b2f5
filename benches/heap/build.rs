//! Bakes the assets.

fn main() {
    kineo_bake::build();
}
