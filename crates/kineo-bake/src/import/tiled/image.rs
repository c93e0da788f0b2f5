//! The pictures of tilesets and image layers.

use super::cells::unpack;
use super::element::Element;
use crate::import::map::color;
use crate::importer::{Importer, Picture};
use crate::{Result, limits};
use kineo_pack::Image;
use std::rc::Rc;

/// The `<image>` of `owner`, unless none has been chosen.
pub(super) fn find<'e, 'a>(owner: &'e Element<'a>) -> Option<&'e Element<'a>> {
    owner.child("image").filter(|image| image.text("source").is_some() || image.child("data").is_some())
}

/// Decodes the file or embedded data of `image`, and clears the pixels of its colour key.
pub(super) fn picture(cx: &mut Importer, image: &Element) -> Result<Rc<Picture>> {
    let mut picture = match image.child("data") {
        Some(data) => {
            let bytes = unpack(data, data, limits::UNPACKED_BYTES)?;
            Rc::new(image.blame(Picture::decode(&bytes))?)
        }
        None => image
            .blame(cx.resolve(image.file(), &image.string("source")).and_then(|file| cx.picture(&file)))?,
    };
    if let Some(key) = image.convert("trans", |text| color(&format!("#{}", text.trim_start_matches('#'))))? {
        Rc::make_mut(&mut picture)
            .pixels
            .iter_mut()
            .filter(|pixel| **pixel == key)
            .for_each(|pixel| *pixel = [0; 4]);
    }
    Ok(picture)
}

/// Ships all of `image`.
pub(super) fn add(cx: &mut Importer, image: &Element) -> Result<Image> {
    if let (Some(source), None) = (image.text("source"), image.text("trans")) {
        return image.blame(cx.resolve(image.file(), source).and_then(|file| cx.add_image_file(&file)));
    }
    let picture = picture(cx, image)?;
    image.blame(cx.add_image(&picture))
}
