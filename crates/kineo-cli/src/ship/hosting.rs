//! What hosts want beside a site: compressed copies, header samples and an archive.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::extra;
use crate::site::extension;
use crate::{Site, progress};

const SAMPLES: [(&str, &str); 4] = [
    ("hosting/_headers", include_str!("../../hosting/_headers")),
    ("hosting/apache.conf", include_str!("../../hosting/apache.conf")),
    ("hosting/nginx.conf", include_str!("../../hosting/nginx.conf")),
    ("hosting/vercel.json", include_str!("../../hosting/vercel.json")),
];

/// Adds to `written` the samples, and brotli and gzip copies of the files that are not compressed already.
pub fn prepare(site: &Site, written: &mut Site) -> Result<()> {
    let is_plain = |url: &str| matches!(extension(url), "html" | "js" | "wasm" | "bin" | "wav");
    let plain: Vec<_> = site.files().filter(|(url, _)| is_plain(url)).collect();
    for (url, file) in progress::bar("Compressing", plain.len()).wrap_iter(plain.into_iter()) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&file.bytes)?;
        written.insert(format!("{url}.gz"), extra(gzip.finish()?));
        written.insert(format!("{url}.br"), extra(file.brotli()));
    }
    for (url, sample) in SAMPLES {
        written.insert(url, extra(sample));
    }
    Ok(())
}

/// An archive with the entry page at its top. It has no dates, so equal sites give equal bytes.
pub fn zip(site: &Site) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (url, file) in site.files() {
        archive.start_file(url, SimpleFileOptions::default())?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
