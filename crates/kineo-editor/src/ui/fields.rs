//! Widgets for one value each. They give the new value if the user changed it.

use crate::palette::{color_text, parse_color};
use eframe::egui::accesskit::Role;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, Checkbox, ComboBox, DragValue, Label, Layout, Response, RichText, TextEdit, Ui, WidgetInfo, vec2,
};

const ROW: f32 = 21.0;

/// A name on the left, and whatever `add` shows beside it.
pub fn row<T>(ui: &mut Ui, name: impl Into<RichText>, add: impl FnOnce(&mut Ui) -> T) -> T {
    let name: RichText = name.into();
    let width = (ui.available_width() * 0.38).min(130.0);
    let line = ui.push_id(name.text().to_owned(), |ui| {
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(width);
                ui.add(Label::new(name).truncate());
            });
            add(ui)
        })
    });
    line.inner.inner
}

/// Tells screen readers of something that is drawn by hand.
pub fn announce(response: &Response, role: Role, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
}

pub fn text(ui: &mut Ui, name: &str, value: &str, hint: &str) -> Option<String> {
    let mut text = value.to_owned();
    let edit = if value.contains('\n') {
        TextEdit::multiline(&mut text).desired_rows(2)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(edit.id_salt(name).hint_text(hint.to_owned()).desired_width(ui.available_width()));
    response.accessible_name(name).changed().then_some(text)
}

/// A text field that has the keyboard, with all its text selected, from when it first shows.
pub fn focused_text(ui: &mut Ui, edit: TextEdit, name: &str) -> Response {
    let id = ui.scope_id().with(name);
    let pass = ui.ctx().cumulative_pass_nr();
    let last_shown = ui.data_mut(|data| data.get_temp_mut_or(id.with("shown"), None).replace(pass));
    let mut output = edit.id(id).desired_width(ui.available_width()).show(ui);
    if last_shown.is_none_or(|last: u64| last + 1 < pass) || ui.is_sizing_pass() {
        output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), output.galley.end())));
        output.state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    output.response.response.accessible_name(name)
}

/// `speed` is the change for each point that it is dragged.
pub fn number(ui: &mut Ui, name: &str, value: f64, speed: f64, width: f32) -> Option<f64> {
    let mut number = value;
    // In full, so that entering and leaving the field cannot round it.
    let drag = DragValue::new(&mut number).speed(speed).custom_formatter(|number, _| number.to_string());
    ui.add_sized([width, ROW], drag).accessible_name(name);
    (number != value && number.is_finite()).then_some(number)
}

/// Two numbers side by side. Gives which was changed, and to what.
pub fn pair(ui: &mut Ui, names: [&str; 2], values: [f64; 2], speed: f64) -> Option<(usize, f64)> {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let [first, second] =
        [0, 1].map(|axis| Some((axis, number(ui, names[axis], values[axis], speed, width)?)));
    first.or(second)
}

/// Two whole numbers of at least `least`, changed in place.
pub fn whole_pair<T: Copy + Into<f64> + TryFrom<i64>>(
    ui: &mut Ui,
    names: [&str; 2],
    values: &mut [T; 2],
    least: i64,
) {
    if let Some((axis, value)) = pair(ui, names, values.map(T::into), 1.0) {
        values[axis] = T::try_from((value.round() as i64).max(least)).unwrap_or(values[axis]);
    }
}

pub fn flag(ui: &mut Ui, name: &str, mut is_on: bool) -> Option<bool> {
    ui.add(Checkbox::without_text(&mut is_on)).accessible_name(name).changed().then_some(is_on)
}

/// Gives `#aarrggbb`, or nothing once the text is cleared.
pub fn color(ui: &mut Ui, name: &str, value: &str) -> Option<String> {
    let mut bytes = parse_color(value).unwrap_or([128, 128, 128, 255]);
    ui.spacing_mut().interact_size.x = ROW;
    let is_picked =
        ui.color_edit_button_srgba_unmultiplied(&mut bytes).accessible_name(format!("Pick {name}")).changed();
    // What is half typed is no colour yet, so it waits here and not in the map.
    let id = ui.scope_id().with("typed");
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let response = ui
        .add(TextEdit::singleline(&mut typed).hint_text("none").desired_width(ui.available_width()))
        .accessible_name(name);
    let is_typing = response.has_focus();
    ui.data_mut(
        |data| if is_typing { _ = data.insert_temp(id, typed.clone()) } else { data.remove::<String>(id) },
    );
    match parse_color(&typed) {
        _ if is_picked => Some(color_text(bytes)),
        Some(_) if response.changed() => Some(format!("#{}", typed.trim().trim_start_matches('#'))),
        _ => (response.changed() && typed.is_empty()).then(String::new),
    }
}

/// One of some values, each with its label.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    options: impl FnOnce() -> Vec<(String, String)>,
) -> Option<String> {
    let combo = ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(ui.available_width())
        .truncate()
        .show_ui(ui, |ui| {
            let clicked = options()
                .into_iter()
                .filter(|(_, label)| ui.selectable_label(label == shown, label).clicked());
            clicked.last().map(|(value, _)| value)
        });
    combo.response.accessible_name(name);
    combo.inner.flatten()
}

/// Values that are their own labels.
pub fn words(words: impl IntoIterator<Item = impl ToString>) -> Vec<(String, String)> {
    words.into_iter().map(|word| (word.to_string(), word.to_string())).collect()
}
