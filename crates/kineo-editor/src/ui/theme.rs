//! Colours and spacing.

use eframe::egui::{self, Color32, Context, CornerRadius, Frame, Margin, RichText, Stroke, Theme, Ui, vec2};

/// Behind the map, lists and fields.
pub const WELL: Color32 = Color32::from_rgb(0x17, 0x19, 0x1e);
const PANEL: Color32 = Color32::from_rgb(0x24, 0x27, 0x2e);
const LINE: Color32 = Color32::from_rgb(0x38, 0x3c, 0x47);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe0, 0xe8);
pub const FAINT: Color32 = Color32::from_rgb(0x92, 0x98, 0xa8);
pub const ACCENT: Color32 = Color32::from_rgb(0x5a, 0xb0, 0xff);
pub const CHOSEN: Color32 = Color32::from_rgb(0x2a, 0x5a, 0x94);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc4, 0x5a);

pub fn install(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    // Ctrl with plus and minus zooms the map, as in Tiled.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(Theme::Dark, |style| {
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 5.0), vec2(7.0, 3.0));
        (style.spacing.interact_size.y, style.interaction.selectable_labels) = (21.0, false);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (CHOSEN, Color32::WHITE);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, LINE), Some(FAINT));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        let fills =
            [0x27, 0x38, 0x48, 0x54, 0x40].map(|level| Color32::from_rgb(level - 4, level, level + 11));
        let states = [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ];
        for (state, fill) in states.into_iter().zip(fills) {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
            state.fg_stroke.color = TEXT;
        }
        widgets.active.fg_stroke.color = Color32::WHITE;
    });
}

/// For a panel inside another, which has the margins at the sides.
pub fn section() -> Frame {
    Frame::NONE.inner_margin(Margin::symmetric(0, 6))
}

/// Round a list or a sheet of tiles.
pub fn well() -> Frame {
    Frame::NONE.fill(WELL).corner_radius(4).inner_margin(3)
}

/// The top line of a panel, with its tabs and buttons.
pub fn tabs(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            add(ui);
        },
    );
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).color(ACCENT).size(14.0));
}

pub fn color([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
