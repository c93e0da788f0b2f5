//! Option: `id=NAME` makes it another game, as far as saves go.

fn main() {
    let id = kineo::launch_option("id").map_or(studio::CONFIG.id, |id| id.leak());
    kineo::run::<studio::Studio>(studio::CONFIG.id(id), studio::BUNDLE);
}
