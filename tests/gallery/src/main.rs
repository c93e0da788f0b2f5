//! Shows the scene that the option `scene` names.

fn main() {
    kineo::run::<gallery::Gallery>(gallery::CONFIG, gallery::BUNDLE);
}
