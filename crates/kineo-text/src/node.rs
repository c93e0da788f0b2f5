//! Text as a node of the scene.

use crate::draw::append;
use crate::{Span, TextAlign, TextInk, TextLayout, TextStyle};
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, Vec2};
use kineo_core::scene::{Drawable, Node, NodeMut, Scene};
use kineo_core::{Color, Painter, misuse};
use kineo_pack::map::{Align, ObjectLook};
use std::cell::{Cell, Ref, RefCell};
use std::fmt::{self, Display, Write};
use std::rc::Rc;

/// Words in a style, as a node's [`Drawable`]. They are laid out again only when they change.
#[derive(Clone)]
pub struct Text {
    words: String,
    style: TextStyle,
    spans: Vec<Span>,
    shown: Option<usize>,
    /// What gives the words again when the language changes.
    phrase: Option<Rc<dyn Display>>,
    layout: RefCell<TextLayout>,
    is_stale: Cell<bool>,
}

impl Text {
    /// Text to give to `scene.add`, by itself or in a [`Node`].
    pub fn new(text: impl Display, style: TextStyle) -> Text {
        let mut new = Text {
            words: String::new(),
            style,
            spans: Vec::new(),
            shown: None,
            phrase: None,
            layout: RefCell::default(),
            is_stale: Cell::new(true),
        };
        new.set(text);
        new
    }

    /// Text that shows `phrase` anew whenever the language changes, until it is given other words.
    pub fn translated(phrase: impl Display + 'static, style: TextStyle) -> Text {
        let text = Text::new(&phrase, style);
        Text { phrase: Some(Rc::new(phrase)), ..text }
    }

    /// Adds words in another colour.
    #[must_use]
    pub fn span(mut self, text: impl Display, color: Color) -> Text {
        self.push(text, Some(color));
        self
    }

    /// Adds words in the style's own colour.
    #[must_use]
    pub fn plain(mut self, text: impl Display) -> Text {
        self.push(text, None);
        self
    }

    /// Its words.
    pub fn as_str(&self) -> &str {
        &self.words
    }

    /// Replaces the words and drops the spans. It allocates only when they outgrow all earlier ones.
    pub fn set(&mut self, text: impl Display) {
        self.words.clear();
        self.spans.clear();
        self.extend(&text, None);
    }

    /// Adds words, in `color` or else in the style's.
    pub fn push(&mut self, text: impl Display, color: Option<Color>) {
        self.extend(&text, color);
    }

    fn extend(&mut self, text: &dyn Display, color: Option<Color>) {
        let start = self.words.len();
        append(&mut self.words, text);
        self.spans.extend(color.map(|color| Span { range: start..self.words.len(), color }));
        self.phrase = None;
        self.is_stale.set(true);
    }

    /// Shows only the first `count` characters, or with `None` all. Lines break as they do for the
    /// whole text, so no word jumps as it is typed out.
    pub fn reveal(&mut self, count: Option<usize>) {
        self.shown = count;
    }

    /// Its style.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Its style, to change.
    pub fn style_mut(&mut self) -> &mut TextStyle {
        self.is_stale.set(true);
        &mut self.style
    }

    /// Its lines and glyphs, in its node's coordinates.
    #[track_caller]
    pub fn layout(&self, assets: &Assets) -> Ref<'_, TextLayout> {
        if self.is_stale.take() || !self.layout.borrow().has_fonts_of(assets, &self.style) {
            self.layout.borrow_mut().set(assets, &self.words, &self.style);
        }
        self.layout.borrow()
    }

    /// Has every [translated](Self::translated) text of a scene ask its phrase again.
    #[doc(hidden)]
    pub fn retranslate(scene: &mut Scene) {
        let phrase_of = |id| Some((id, scene.peek(id).drawable::<Text>()?.phrase.clone()?));
        for (id, phrase) in scene.ids().filter_map(phrase_of).collect::<Vec<_>>() {
            if let Some(text) = scene.node(id).drawable_mut::<Text>() {
                text.set(&phrase);
                text.phrase = Some(phrase);
            }
        }
    }

    /// Whether giving it `text` would change nothing.
    fn already_shows(&self, text: &dyn Display) -> bool {
        struct Rest<'a>(&'a str);
        impl Write for Rest<'_> {
            fn write_str(&mut self, part: &str) -> fmt::Result {
                self.0 = self.0.strip_prefix(part).ok_or(fmt::Error)?;
                Ok(())
            }
        }
        let mut rest = Rest(&self.words);
        self.spans.is_empty() && self.phrase.is_none() && write!(rest, "{text}").is_ok() && rest.0.is_empty()
    }
}

impl Drawable for Text {
    fn bounds(&self, assets: &Assets) -> Rect {
        self.layout(assets).bounds().grown(self.style.outline)
    }

    fn draw(&self, _area: Rect, painter: &mut Painter) {
        let ink = TextInk { spans: &self.spans, shown: self.shown, ..TextInk::default() };
        self.layout(painter.assets()).draw_with(painter, Vec2::ZERO, &ink);
    }

    fn set_anchor(&mut self, anchor: Vec2) {
        self.style_mut().anchor = anchor;
    }
}

/// Text for a node.
pub trait NodeText {
    /// Replaces the words of its [`Text`]. The same words again cost only a comparison, so it is
    /// fine to call this in every tick. Give it `format_args!` to show numbers without allocating.
    ///
    /// # Panics
    /// If the node shows no `Text`.
    fn set_text(&mut self, text: impl Display) -> &mut Self;

    /// Draws the Tiled text objects of a map's node in the fonts and outline of `style`, each with
    /// its own size, colour, wrapping and alignment. Each object's node gets a child that is a [`Text`].
    fn show_map_text(&mut self, style: TextStyle) -> &mut Self;
}

impl NodeText for NodeMut<'_> {
    #[track_caller]
    fn set_text(&mut self, text: impl Display) -> &mut Self {
        replace(self, &text);
        self
    }

    fn show_map_text(&mut self, style: TextStyle) -> &mut Self {
        for object in self.objects() {
            let ObjectLook::Text(data) = &object.look else { continue };
            let size = Vec2::from(object.size);
            let [(align, x), (_, y)] = data.align.map(|align| match align {
                Align::Start | Align::Justify => (TextAlign::Left, 0.0),
                Align::Center => (TextAlign::Center, 0.5),
                Align::End => (TextAlign::Right, 1.0),
            });
            let mut style =
                style.size(data.size).color(Color::from_bytes(data.color)).align(align).anchor(x, y);
            style.wrap = data.wrap.then_some(size.x);
            let position = (style.anchor - Vec2::from(object.pivot)) * size;
            self.add_child(Node::new(Text::new(&data.text, style)).position(position).parent(object.node));
        }
        self
    }
}

#[track_caller]
fn replace(node: &mut NodeMut, text: &dyn Display) {
    let Some(own) = node.drawable::<Text>() else { misuse("`set_text` needs a node that shows a Text") };
    if !own.already_shows(text)
        && let Some(own) = node.drawable_mut::<Text>()
    {
        own.set(text);
    }
}
