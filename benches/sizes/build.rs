fn main() {
    kineo_bake::build();
}
