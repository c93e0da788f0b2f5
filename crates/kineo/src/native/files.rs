//! Answers the core's requests from files in memory.

use crate::assets::{Assets, Delivery, Request};
use crate::frame::{Texels, premultiply};
use kineo_pack::Damaged;

/// Opens a bake's files, with the start group loaded.
pub(crate) fn open(files: &[impl AsRef<[u8]>]) -> Result<Assets, Damaged> {
    let assets = files.first().map_or(Ok(Assets::default()), |first| Assets::open(first.as_ref()))?;
    serve(&assets, files).map(|()| assets)
}

/// Answers every request that is waiting.
pub(crate) fn serve(assets: &Assets, files: &[impl AsRef<[u8]>]) -> Result<(), Damaged> {
    while let Some(request) = assets.next_request() {
        if let Some((file, delivery)) = answer(request, files)
            && !assets.deliver(file, delivery)
        {
            return Err(Damaged("a baked asset file is missing or damaged"));
        }
    }
    Ok(())
}

/// The file that a request is for and its content, if it needs an answer.
pub(crate) fn answer(request: Request, files: &[impl AsRef<[u8]>]) -> Option<(u32, Delivery)> {
    let (Request::Bytes(file) | Request::Page(file)) = request else { return None };
    let content = files.get(file as usize).map(AsRef::as_ref);
    #[cfg(feature = "dev")]
    let newer = crate::dev::link::newer_file(file);
    #[cfg(feature = "dev")]
    let content = content.or(newer.as_deref());
    let delivery = content.and_then(|bytes| {
        if request == Request::Bytes(file) {
            return Some(Delivery::Bytes(bytes.to_vec()));
        }
        let picture = image::load_from_memory(bytes).ok()?.into_rgba8();
        let texels = picture.pixels().map(|pixel| premultiply(u32::from_le_bytes(pixel.0))).collect();
        Some(Delivery::Page(Texels::Memory(texels)))
    });
    Some((file, delivery.unwrap_or(Delivery::Failed)))
}
