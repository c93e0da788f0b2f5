//! Questions that a script waits for.

use crate::Game;
use crate::script::Script;
use std::fmt::Display;

impl<G: Game> Script<G> {
    /// Shows a menu with a button for each option, and waits for the number of the one chosen.
    /// It closes if the script is cancelled.
    ///
    /// For any other menu, or another theme, describe it in [`until_some`](Self::until_some).
    pub async fn choose(self, title: impl Display, options: &[impl Display]) -> usize {
        self.until_some(|_, cx| cx.menu(&title).choose(options)).await
    }

    /// Like [`choose`](Self::choose), with a last button labelled `cancel`. That, or going
    /// [back](super::Ui::back), gives `None`.
    pub async fn choose_or(
        self,
        title: impl Display,
        options: &[impl Display],
        cancel: impl Display,
    ) -> Option<usize> {
        self.until_some(|_, cx| {
            let mut ui = cx.menu(&title);
            let choice = ui.choose(options);
            (ui.button(&cancel) || ui.back() || choice.is_some()).then_some(choice)
        })
        .await
    }
}
