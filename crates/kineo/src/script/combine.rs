//! Waiting for several things at once. Branches run in the order given, so results never vary.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

/// Runs both at once, and gives both results when the later is done.
pub async fn join<A, B>(first: impl Future<Output = A>, second: impl Future<Output = B>) -> (A, B) {
    let (mut first, mut second, mut a, mut b) = (pin!(first), pin!(second), None, None);
    poll_fn(|polling| {
        let done = advance(first.as_mut(), &mut a, polling) & advance(second.as_mut(), &mut b, polling);
        done.then(|| a.take().zip(b.take())).flatten().map_or(Poll::Pending, Poll::Ready)
    })
    .await
}

/// Runs any number at once, and gives their results in order when the last is done.
pub async fn join_all<T>(all: impl IntoIterator<Item = impl Future<Output = T>>) -> Vec<T> {
    let mut branches: Vec<_> = all.into_iter().map(|branch| (Box::pin(branch), None)).collect();
    poll_fn(|polling| {
        let mut done = true;
        for (branch, result) in &mut branches {
            done &= advance(branch.as_mut(), result, polling);
        }
        if done { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    branches.into_iter().filter_map(|(_, result)| result).collect()
}

/// Runs both at once, gives the result of the one that is done sooner, and cancels the other.
/// In a tie, `first` wins.
pub async fn race<T>(first: impl Future<Output = T>, second: impl Future<Output = T>) -> T {
    let (mut first, mut second) = (pin!(first), pin!(second));
    poll_fn(|polling| match first.as_mut().poll(polling) {
        Poll::Pending => second.as_mut().poll(polling),
        ready => ready,
    })
    .await
}

/// Polls a branch that has no result yet, and says whether it has one now.
fn advance<F: Future>(branch: Pin<&mut F>, result: &mut Option<F::Output>, polling: &mut Context) -> bool {
    if result.is_none()
        && let Poll::Ready(value) = branch.poll(polling)
    {
        *result = Some(value);
    }
    result.is_some()
}
