fn main() {
    kineo_bake::Build::new().assets("../../examples/tilemap/assets").run();
}
