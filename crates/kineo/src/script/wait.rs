//! What a script can do: reach the game, and wait.

use super::runner::{SCOPE, ScriptId};
use super::tween::Property;
use super::{Ease, SLACK, Tween, race};
use crate::assets::Loading;
use crate::input::Button;
use crate::scene::{Animation, NodeId};
use crate::{Context, Game, Group, misuse};
use std::any::Any;
use std::future::poll_fn;
use std::marker::PhantomData;
use std::task::Poll;

/// A script's way to the game `G`, and to its waits. Copy it freely into the functions that it calls.
///
/// Every wait lasts at least one tick, so one key press never ends two waits in a row. Waits stand
/// still while the game is paused, except those of [`real_time`](Self::real_time).
pub struct Script<G> {
    real: bool,
    game: PhantomData<fn(&mut G)>,
}

impl<G> Clone for Script<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Script<G> {}

impl<G: Game> Script<G> {
    pub(super) fn new() -> Self {
        Script { real: false, game: PhantomData }
    }

    /// Runs `action` on the game at once. No borrow can leave it, so none is held over a wait:
    ///
    /// ```compile_fail
    /// async fn steal(s: kineo::script::Script<()>) {
    ///     let scene = s.with(|_, cx| &mut cx.scene);
    ///     s.tick().await;
    ///     scene.clear();
    /// }
    /// ```
    ///
    /// # Panics
    /// Outside a script, inside another `with`, or if the running game is not a `G`.
    #[track_caller]
    pub fn with<R>(self, action: impl FnOnce(&mut G, &mut Context) -> R) -> R {
        if !SCOPE.is_set() {
            misuse("a `Script` works only in a script, and not inside the closure of `with` or of a wait");
        }
        SCOPE.with(|(game, cx, _)| action(downcast(game), cx))
    }

    /// The same script, with waits and tweens that ignore the pause and the time scale.
    pub fn real_time(self) -> Self {
        Script { real: true, ..self }
    }

    /// Starts another script, which goes its own way.
    pub fn start(self, script: impl AsyncFnOnce(Script<G>) + 'static) -> ScriptId {
        self.with(|_, cx| cx.scripts.start(script))
    }

    /// Waits for `seconds`, rounded up to whole ticks. The script costs almost nothing meanwhile.
    pub fn wait(self, seconds: f32) -> impl Future<Output = ()> {
        self.sleep(move |now| now + f64::from(seconds))
    }

    /// Waits for the next tick, and gives its length in seconds.
    pub fn tick(self) -> impl Future<Output = f32> {
        self.until_some(move |_, cx| Some(if self.real { cx.time.real_dt } else { cx.time.dt }))
    }

    /// Waits for a tick in which `condition` holds.
    pub fn until(self, mut condition: impl FnMut(&mut G, &mut Context) -> bool) -> impl Future<Output = ()> {
        self.until_some(move |game, cx| condition(game, cx).then_some(()))
    }

    /// Waits for a tick in which `answer` gives a value, such as a menu's choice, and returns it.
    pub fn until_some<T>(
        self,
        mut answer: impl FnMut(&mut G, &mut Context) -> Option<T>,
    ) -> impl Future<Output = T> {
        let mut began = None;
        poll_fn(move |_| {
            SCOPE.with(|(game, cx, turn)| {
                if *began.get_or_insert(cx.time.tick) != cx.time.tick
                    && (self.real || !turn.frozen)
                    && let Some(value) = answer(downcast(game), cx)
                {
                    return Poll::Ready(value);
                }
                turn.alarms[usize::from(self.real)] = 0.0;
                Poll::Pending
            })
        })
    }

    /// Waits for a key or button to go down.
    pub fn pressed(self, button: impl Into<Button>) -> impl Future<Output = ()> {
        let button = button.into();
        self.until(move |_, cx| cx.input.pressed(button))
    }

    /// Waits for another script to finish or be cancelled.
    pub fn finished(self, script: ScriptId) -> impl Future<Output = ()> {
        self.until(move |_, cx| !cx.scripts.is_running(script))
    }

    /// Loads a group, pause or not. Gives false if that failed or the group was unloaded meanwhile.
    #[must_use = "loading can fail"]
    pub async fn load(self, group: Group) -> bool {
        self.with(|_, cx| cx.assets.load(group));
        let outcome = self.real_time().until_some(|_, cx| match cx.assets.loading(group) {
            Loading::Progress(_) => None,
            state => Some(state == Loading::Ready),
        });
        outcome.await
    }

    /// Plays an animation on a node, and waits until it ends or the node is removed.
    pub async fn play(self, node: NodeId, animation: Animation) {
        self.with(|_, cx| _ = cx.scene.get(node).map(|mut node| _ = node.play(animation)));
        self.until(|_, cx| !cx.scene.get(node).is_some_and(|node| node.is_playing())).await;
    }

    /// Runs a tween on a node, and waits for as long as it takes. Cancelling the wait stops it.
    pub async fn tween<P: Property>(self, node: NodeId, tween: Tween<P>) {
        let tween = if self.real { tween.real_time() } else { tween };
        let (waiter, seconds) = (Script { real: tween.is_real_time(), ..self }, tween.duration());
        let id = self.with(|_, cx| cx.tween(node, tween));
        let _stop = Finally(|cx: &mut Context| cx.stop_tween(id));
        waiter.wait(seconds).await;
        // Where ticks vary in length, it may need one more than the wait did.
        while self.with(|_, cx| cx.is_tweening(id)) {
            waiter.tick().await;
        }
    }

    /// Tweens anything: calls `apply` in each tick of `seconds`, with an eased share that ends at 1.
    pub async fn over(self, seconds: f32, ease: Ease, mut apply: impl FnMut(&mut G, &mut Context, f32)) {
        let (seconds, mut passed) = (f64::from(seconds), 0.0);
        loop {
            passed += f64::from(self.tick().await);
            let goes_on = passed + SLACK < seconds;
            self.with(|game, cx| {
                apply(game, cx, if goes_on { ease.at((passed / seconds) as f32) } else { 1.0 })
            });
            if !goes_on {
                return;
            }
        }
    }

    /// Runs `work` for at most `seconds`. If it is not done by then, cancels it and gives `None`.
    pub async fn timeout<T>(self, seconds: f32, work: impl Future<Output = T>) -> Option<T> {
        first_or_none(work, self.wait(seconds)).await
    }

    /// Runs `work` unless `condition` comes to hold first, which cancels it and gives `None`.
    pub async fn unless<T>(
        self,
        condition: impl FnMut(&mut G, &mut Context) -> bool,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        first_or_none(work, self.until(condition)).await
    }

    /// Pauses the game for as long as `work` takes, which gets the [`real_time`](Self::real_time)
    /// script. The pause ends even if the script is cancelled.
    pub async fn paused<T>(self, work: impl AsyncFnOnce(Script<G>) -> T) -> T {
        let was_paused = self.with(|_, cx| std::mem::replace(&mut cx.time.paused, true));
        let _resume = Finally(|cx: &mut Context| cx.time.paused &= was_paused);
        work(self.real_time()).await
    }

    /// Waits until the time that `deadline` makes of the present one.
    pub(super) fn sleep(self, deadline: impl Fn(f64) -> f64) -> impl Future<Output = ()> {
        let mut plan = None;
        poll_fn(move |_| {
            SCOPE.with(|(_, cx, turn)| {
                let now = if self.real { cx.time.real_elapsed } else { cx.time.elapsed };
                // `max` also turns a NaN into no wait.
                let (began, due) =
                    *plan.get_or_insert_with(|| (cx.time.tick, (deadline(now) - SLACK).max(0.0)));
                if began != cx.time.tick && now >= due && (self.real || !turn.frozen) {
                    return Poll::Ready(());
                }
                let alarm = &mut turn.alarms[usize::from(self.real)];
                *alarm = alarm.min(due).min(f64::MAX);
                Poll::Pending
            })
        })
    }
}

#[inline(always)]
fn downcast<G: Game>(game: &mut dyn Any) -> &mut G {
    const MISMATCH: &str = "a script was written for another type of game than this one";
    game.downcast_mut().unwrap_or_else(|| match cfg!(debug_assertions) {
        true => panic!("{MISMATCH}: for `{}`", std::any::type_name::<G>()),
        false => misuse(MISMATCH),
    })
}

async fn first_or_none<T>(work: impl Future<Output = T>, stop: impl Future<Output = ()>) -> Option<T> {
    let stopped = async {
        stop.await;
        None
    };
    race(async { Some(work.await) }, stopped).await
}

/// Acts when a wait ends or is cancelled, but not when the game itself is dropped.
pub(super) struct Finally<F: FnMut(&mut Context)>(pub(super) F);

impl<F: FnMut(&mut Context)> Drop for Finally<F> {
    fn drop(&mut self) {
        if SCOPE.is_set() {
            SCOPE.with(|(_, cx, _)| self.0(cx));
        }
    }
}
