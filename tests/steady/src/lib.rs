//! Checks that an example's steady frames allocate nothing.
#![cfg(not(target_arch = "wasm32"))]

use kineo::{Bundle, Config, Game, Harness};

/// Makes the test for a game and its `CONFIG`.
#[macro_export]
macro_rules! test {
    ($game:ty) => {
        #[test]
        fn no_steady_frame_allocates() {
            assert_eq!($crate::allocations::<$game>(CONFIG, ASSETS), 0);
        }
    };
}

/// Plays a game for a minute, and counts the allocations of the next five seconds, drawing included.
pub fn allocations<G: Game>(config: Config, assets: Bundle) -> u64 {
    // Only this thread's allocations are counted.
    kineo_soft::use_threads(1);
    let (mut game, mut renderer) = (Harness::<G>::new(config, assets), kineo_soft::Renderer::default());
    game.resize(128, 72);
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            game.advance_to(f64::from(frame) / 24.0);
            game.frame(|frame| renderer.draw(frame));
        }
    };
    play(0..60 * 24);
    allocation_counter::measure(|| play(60 * 24..65 * 24)).count_total
}
