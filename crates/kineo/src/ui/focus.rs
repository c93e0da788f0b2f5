//! Which widget has the focus, and where keys and pads take it.

use super::commands::Command;
use super::panel::{Kind, Panel, Signal};
use crate::math::IVec2;

impl Panel {
    pub fn set_focus(&mut self, focus: Option<usize>) {
        if std::mem::replace(&mut self.input.focus, focus) != focus {
            (self.needs_drawing, self.input.moved, self.input.spelling) = (true, true, false);
        }
        if let Some(number) = focus {
            self.input.focus_label.clone_from(&self.widgets[number].label.text);
            self.input.focus_twins_before = self.focus_twins().take_while(|&twin| twin < number).count();
        }
    }

    fn focus_twins(&self) -> impl Iterator<Item = usize> {
        self.focusable().filter(|&number| self.widgets[number].label.text == self.input.focus_label)
    }

    fn focusable(&self) -> impl Iterator<Item = usize> {
        (0..self.widgets.len()).filter(|&number| self.widgets[number].takes_focus())
    }

    pub fn go_to(&mut self, number: usize) {
        self.set_focus(Some(number));
        self.reveal(number);
    }

    pub fn focused_kind(&self) -> Option<Kind> {
        Some(self.widgets.get(self.input.focus?)?.kind)
    }

    /// Keeps the focus on its widget, or on the nearest, after a new description has been laid out.
    pub fn settle_focus(&mut self) {
        let Some(old) = self.input.focus else {
            if self.settings.is_menu {
                let wanted = self.description.first_focus.filter(|&number| number < self.widgets.len());
                let first =
                    wanted.and_then(|number| self.enter(number, IVec2::Y, 0)).or(self.enter(0, IVec2::Y, 0));
                self.set_focus(first);
                // A button below a long text must not scroll the text's start away.
                if let Some(number) =
                    first.filter(|&number| wanted.is_some() || self.widgets[number].kind == Kind::Item)
                {
                    self.reveal(number);
                }
            }
            return;
        };
        let has_shifted = self.description.old_count != self.widgets.len();
        if has_shifted || !self.widgets[old].takes_focus() {
            let same = self.focus_twins().nth(self.input.focus_twins_before).filter(|_| has_shifted);
            self.set_focus(same.or_else(|| self.focusable().min_by_key(|number| number.abs_diff(old))));
        }
        let leave = std::mem::take(&mut self.input.leave);
        if leave != 0 {
            if self.settings.is_menu { self.obey(Command::Tab(leave)) } else { self.set_focus(None) }
        }
    }

    pub fn obey(&mut self, command: Command) {
        let (focus, kind) = (self.input.focus, self.focused_kind());
        let signal = match command {
            Command::Back if self.input.spelling => Signal { press: true, by_pad: true, ..Signal::default() },
            Command::Back => return self.input.back = true,
            Command::Accept { by_pad } => Signal { press: true, by_pad, ..Signal::default() },
            Command::Tab(way) => return self.tab(way),
            Command::Move(way) if self.input.spelling => {
                Signal { step: way.x, turn: way.y, ..Signal::default() }
            }
            Command::Move(way) if way.x != 0 && matches!(kind, Some(Kind::Slider | Kind::Picker)) => {
                Signal { step: way.x, ..Signal::default() }
            }
            Command::Move(way) => return self.walk(way),
        };
        if let Some(focus) = focus {
            self.send(focus, signal);
        }
    }

    /// Goes through the widgets in order. A list is one stop.
    fn tab(&mut self, way: i32) {
        let (count, Some(focus)) = (self.widgets.len(), self.input.focus) else { return };
        let from = if self.widgets[focus].kind == Kind::Item { self.widgets[focus].parent } else { focus };
        let mut others = (1..count).map(|steps| (from + if way > 0 { steps } else { count - steps }) % count);
        let next = others.find_map(|number| match self.widgets[number].kind {
            Kind::Column | Kind::Row | Kind::Item => None,
            _ => self.enter(number, IVec2::Y, focus),
        });
        next.into_iter().for_each(|next| self.go_to(next));
    }

    fn walk(&mut self, way: IVec2) {
        let focus = self.input.focus.unwrap_or(0);
        if let Some(next) = self.neighbour(focus, way) {
            self.go_to(next);
        } else if way.y == 0 {
            // The quick way out of a long list.
            if self.widgets[focus].kind == Kind::Item {
                self.tab(way.x);
            }
        } else if !self.scroll(0, way.y as f32 * self.geometry.line * 2.0)
            && let Some(other_end) = self.enter(0, way, focus).filter(|&end| end != focus)
        {
            self.go_to(other_end);
        }
    }

    /// The next widget along the innermost row or column that has one.
    fn neighbour(&self, from: usize, way: IVec2) -> Option<usize> {
        self.ancestry(from).filter(|&inner| inner != 0).find_map(|inner| {
            let parent = self.widgets[inner].parent;
            let runs_that_way = (self.widgets[parent].kind == Kind::Row) == (way.x != 0);
            let is_forward = way.x + way.y > 0;
            let beyond =
                self.children(parent).filter(|&other| other != inner && (other > inner) == is_forward);
            let mut entered = beyond.filter_map(|other| self.enter(other, way, from));
            runs_that_way.then(|| if is_forward { entered.next() } else { entered.last() })?
        })
    }

    /// The widget that the focus lands on when it comes into `number`, going `way` from `from`.
    fn enter(&self, number: usize, way: IVec2, from: usize) -> Option<usize> {
        let widget = &self.widgets[number];
        if !widget.kind.is_container() {
            return widget.takes_focus().then_some(number);
        }
        let origin = &self.widgets[from];
        // With nowhere to come from, the top left is nearest.
        let origin = if from == 0 { origin.rect.min } else { origin.rect.center() };
        let cost = |&inner: &usize| {
            let candidate = &self.widgets[inner];
            let offset = candidate.rect.center() - origin;
            let distance = if (widget.kind == Kind::Row) == (way.x != 0) {
                if way.x + way.y > 0 { inner as u32 } else { !(inner as u32) }
            } else {
                if way.x == 0 { offset.x } else { offset.y }.abs() as u32
            };
            (matches!(widget.kind, Kind::List(_)) && candidate.amount == 0.0, distance)
        };
        self.children(number).filter_map(|child| self.enter(child, way, from)).min_by_key(cost)
    }
}
