//! Owns the running scripts, and resumes those that are due.

use super::{SLACK, Script};
use crate::scene::NodeId;
use crate::services::{Phase, Service, Services};
use crate::{Context, Game, Time};
use std::any::Any;
use std::cell::RefCell;
use std::pin::Pin;
use std::task::{self, Waker};

// A future can be handed nothing when it is polled, so the game is lent to it through this.
scoped_tls_hkt::scoped_thread_local!(
    pub(super) static mut SCOPE: for<'a> (&'a mut dyn Any, &'a mut Context, &'a mut Turn)
);

/// What the runner and the waits of one script tell each other.
pub(super) struct Turn {
    /// The game is paused, or was as this tick began.
    pub(super) frozen: bool,
    /// The game time and the real time at which to resume the script, whichever comes first.
    pub(super) alarms: [f64; 2],
}

const NO_ALARMS: [f64; 2] = [f64::INFINITY; 2];
const NEXT_TICK: [f64; 2] = [f64::INFINITY, 0.0];

/// A handle to a script. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScriptId(u64);

type Body = Pin<Box<dyn Future<Output = ()>>>;

struct Task {
    id: u64,
    alarms: [f64; 2],
    owner: Option<NodeId>,
    ended: bool,
    /// `None` while it runs.
    body: Option<Body>,
}

#[derive(Default)]
pub(super) struct Runner {
    /// In order of id.
    tasks: Vec<Task>,
    started: u64,
    any_ended: bool,
    began_paused: bool,
}

impl Runner {
    fn find(&mut self, ScriptId(id): ScriptId) -> Option<&mut Task> {
        let row = self.tasks.binary_search_by_key(&id, |task| task.id).ok()?;
        Some(&mut self.tasks[row]).filter(|task| !task.ended)
    }

    /// Takes the body of the first script from `row` on that is due.
    #[inline]
    fn next_due(&mut self, row: &mut usize, now: [f64; 2], cx: &Context) -> Option<Body> {
        while let Some(task) = self.tasks.get_mut(*row) {
            if task.owner.is_some_and(|owner| !cx.scene.contains(owner)) {
                (task.ended, self.any_ended) = (true, true);
            }
            if (now[0] >= task.alarms[0] || now[1] >= task.alarms[1]) && !task.ended {
                return task.body.take();
            }
            *row += 1;
        }
        None
    }

    fn run(this: &RefCell<Runner>, cx: &mut Context, game: &mut dyn Any) {
        // The key that ends a pause must not also reach the scripts that the pause held.
        let frozen = this.borrow().began_paused || cx.time.paused;
        let now = [if frozen { -1.0 } else { cx.time.elapsed }, cx.time.real_elapsed];
        let (mut row, mut polling) = (0, task::Context::from_waker(Waker::noop()));
        loop {
            let Some(mut body) = this.borrow_mut().next_due(&mut row, now, cx) else { break };
            let mut turn = Turn { frozen, alarms: NO_ALARMS };
            let ended = SCOPE.set((game, cx, &mut turn), || body.as_mut().poll(&mut polling).is_ready());
            let runner = &mut *this.borrow_mut();
            let task = &mut runner.tasks[row];
            // With no alarm it waits for a future that is not the engine's.
            task.alarms = if turn.alarms == NO_ALARMS { NEXT_TICK } else { turn.alarms };
            task.body = Some(body);
            task.ended |= ended;
            runner.any_ended |= ended;
            row += 1;
        }
        while std::mem::take(&mut this.borrow_mut().any_ended) {
            Runner::sweep(this, cx, game);
        }
    }

    /// Drops the scripts that ended. Their destructors may use the game, and even start scripts.
    fn sweep(this: &RefCell<Runner>, cx: &mut Context, game: &mut dyn Any) {
        let count = this.borrow().tasks.len();
        SCOPE.set((game, cx, &mut Turn { frozen: true, alarms: NO_ALARMS }), || {
            for row in 0..count {
                let mut runner = this.borrow_mut();
                let task = &mut runner.tasks[row];
                let body = if task.ended { task.body.take() } else { None };
                drop(runner);
                drop(body);
            }
        });
        this.borrow_mut().tasks.retain(|task| task.body.is_some());
    }
}

impl Service for Runner {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, game: &mut dyn Any) {
        match phase {
            Phase::TickStart => this.borrow_mut().began_paused = cx.time.paused,
            Phase::AfterUpdate => Runner::run(this, cx, game),
            _ => {}
        }
    }
}

/// Starts and cancels scripts and timers.
///
/// Scripts run after `Game::update`, in the order that they were started, from the same tick on.
pub struct Scripts(Services);

impl Scripts {
    pub(crate) fn new(services: &Services) -> Scripts {
        Scripts(services.clone())
    }

    /// Starts a script: an `async fn` or `async` closure that takes a [`Script`] of the running game.
    pub fn start<G: Game>(&self, script: impl AsyncFnOnce(Script<G>) + 'static) -> ScriptId {
        self.add(Box::pin(async move { script(Script::new()).await }))
    }

    /// Starts a script that is cancelled when `node` is removed, and never resumes without it.
    pub fn start_on<G: Game>(&self, node: NodeId, script: impl AsyncFnOnce(Script<G>) + 'static) -> ScriptId {
        let id = self.start(script);
        self.tie(id, node);
        id
    }

    /// Calls `action` once, after `seconds` of game time.
    pub fn after<G: Game>(
        &self,
        seconds: f32,
        action: impl FnOnce(&mut G, &mut Context) + 'static,
    ) -> ScriptId {
        self.start(async move |s: Script<G>| {
            s.wait(seconds).await;
            s.with(action);
        })
    }

    /// Calls `action` every `seconds` of game time, without drift and at most once a tick.
    pub fn every<G: Game>(
        &self,
        seconds: f32,
        mut action: impl FnMut(&mut G, &mut Context) + 'static,
    ) -> ScriptId {
        self.start(async move |s: Script<G>| {
            let (period, mut due) = (f64::from(seconds), s.with(|_, cx| cx.time.elapsed));
            loop {
                due += period;
                s.sleep(|_| due).await;
                let Time { elapsed, .. } = s.with(|_, cx| cx.time);
                // Calls that a long tick passed over are dropped, not owed.
                if due + period < elapsed + SLACK {
                    due = elapsed;
                }
                s.with(&mut action);
            }
        })
    }

    /// Has a script or timer cancelled when `node` is removed, in place of any earlier node.
    pub fn tie(&self, script: ScriptId, node: NodeId) {
        if let Some(task) = self.runner().borrow_mut().find(script) {
            task.owner = Some(node);
        }
    }

    /// Ends a script at the wait that it is in, or at its next if it is the one that is running.
    pub fn cancel(&self, script: ScriptId) {
        let runner = &mut *self.runner().borrow_mut();
        if let Some(task) = runner.find(script) {
            task.ended = true;
            runner.any_ended = true;
        }
    }

    /// Cancels every script and timer, but for the one that is running.
    pub fn cancel_all(&self) {
        let runner = &mut *self.runner().borrow_mut();
        runner.tasks.iter_mut().for_each(|task| task.ended |= task.body.is_some());
        runner.any_ended = true;
    }

    /// Whether a script has neither finished nor been cancelled.
    pub fn is_running(&self, script: ScriptId) -> bool {
        self.runner().borrow_mut().find(script).is_some()
    }

    /// How many scripts and timers are running. Costs a step for each.
    pub fn count(&self) -> usize {
        self.runner().borrow().tasks.iter().filter(|task| !task.ended).count()
    }

    fn add(&self, body: Body) -> ScriptId {
        let runner = &mut *self.runner().borrow_mut();
        runner.started += 1;
        let id = runner.started;
        runner.tasks.push(Task { id, alarms: NEXT_TICK, owner: None, ended: false, body: Some(body) });
        ScriptId(id)
    }

    fn runner(&self) -> &RefCell<Runner> {
        self.0.get()
    }
}
