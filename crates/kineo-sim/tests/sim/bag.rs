use kineo_core::Rng;
use kineo_sim::ShuffleBag;

fn deal(bag: &mut ShuffleBag<char>, rng: &mut Rng, count: usize) -> String {
    (0..count).filter_map(|_| bag.draw(rng).copied()).collect()
}

#[test]
fn every_round_deals_each_item_its_weight() {
    let (rng, mut bag) = (&mut Rng::new(1), ShuffleBag::from_iter([('a', 3), ('b', 1), ('c', 0), ('d', 2)]));
    let mut led_by_a = 0;
    for round in (0..2000).map(|_| deal(&mut bag, rng, 6)) {
        assert_eq!(['a', 'b', 'c', 'd'].map(|item| round.matches(item).count()), [3, 1, 0, 2]);
        led_by_a += u32::from(round.starts_with('a'));
    }
    assert!((920..1080).contains(&led_by_a));
}

#[test]
fn a_limit_holds_across_rounds_until_a_reset() {
    let (rng, mut bag) =
        (&mut Rng::new(2), ShuffleBag::new().with('a', 2).with_limit('b', 5, 1).with_limit('c', 1, 3));
    for _ in 0..50 {
        let dealt = deal(&mut bag, rng, 40);
        assert_eq!(['a', 'b', 'c'].map(|item| dealt.matches(item).count()), [36, 1, 3]);
        bag.reset();
    }
}

#[test]
fn a_bag_with_nothing_left_gives_nothing() {
    let rng = &mut Rng::new(3);
    assert_eq!(deal(&mut ShuffleBag::new(), rng, 5), "");
    assert_eq!(deal(&mut ShuffleBag::new().with_limit('a', 1, 2).with('b', 0), rng, 5), "aa");
}

#[test]
fn a_saved_bag_goes_on_where_it_stopped() {
    let (mut rng, mut bag) = (Rng::new(4), ShuffleBag::new().with('a', 4).with('b', 3).with_limit('c', 2, 3));
    deal(&mut bag, &mut rng, 5);
    let mut loaded = postcard::from_bytes(&postcard::to_vec(&bag).unwrap()).unwrap();
    assert_eq!(deal(&mut loaded, &mut rng.clone(), 30), deal(&mut bag, &mut rng, 30));
}
