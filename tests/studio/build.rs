//! Bakes the assets that the game's source names.

fn main() {
    kineo_bake::build();
}
