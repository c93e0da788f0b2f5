fn main() {
    kineo::run::<shooter::Shooter>(shooter::CONFIG, shooter::BUNDLE);
}
