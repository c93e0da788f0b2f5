//! The forms of a site that need no network: an installed game, and a single file.

use anyhow::{Result, ensure};
use serde_json::json;

use super::icon;
use super::page::Page;
use crate::site::{self, content_hash};
use crate::{Project, Site, SiteFile};

/// Browsers look for a new version at this name, so it holds no hash.
const WORKER: &str = "offline.js";

/// Describes the game to browsers that can install it, and has `page` start the worker.
pub fn add_manifest(project: &Project, page: &mut Page, site: &mut Site) -> Result<()> {
    let [small, large] = [icon::add(project, 192, site)?, icon::add(project, 512, site)?];
    let manifest = json!({
        "name": project.title(),
        "start_url": "./",
        "display": "fullscreen",
        "background_color": "#000",
        "theme_color": "#000",
        "icons": [
            { "src": small, "sizes": "192x192", "type": "image/png" },
            { "src": large, "sizes": "512x512", "type": "image/png" },
        ],
    });
    // An installed game learns of a new title or icon only if this name stays.
    let url = "game.webmanifest";
    site.insert(url, SiteFile { bytes: manifest.to_string().into_bytes(), at_start: false });
    page.head +=
        &format!("<link rel=\"manifest\" href=\"{url}\"><link rel=\"apple-touch-icon\" href=\"{small}\">");
    // Denied storage makes even the property throw. The game then plays online only.
    page.script +=
        &format!("\n(async()=>navigator.serviceWorker.register('{WORKER}'))().catch(console.info)");
    Ok(())
}

/// Adds the worker that keeps `page` and every file that `site` has so far.
pub fn add_worker(page: &str, site: &mut Site) -> Result<()> {
    let files: Vec<_> = site.files().map(|(url, file)| (url, file.bytes.len())).collect();
    let version = content_hash(&serde_json::to_vec(&(page, &files))?);
    let build = json!({ "version": version, "page": page, "files": files });
    let worker = format!("const build = {build};\n{}", include_str!("worker.js"));
    site.insert(WORKER, SiteFile { bytes: worker.into_bytes(), at_start: false });
    Ok(())
}

/// Writes every file of `site` into `page`, in place of its URL.
pub fn inline(site: Site, page: &mut Page) -> Result<()> {
    for (url, file) in site.files() {
        let text = String::from_utf8_lossy(&file.bytes);
        ensure!(
            site::extension(url) != "js"
                || !["'./", "\"./", "'../", "\"../"].iter().any(|path| text.contains(path)),
            "the snippet {url} refers to another file, which a single page cannot offer"
        );
        let media_type = site::media_type(url);
        let data = format!("data:{media_type};base64,{}", data_encoding::BASE64.encode(&file.bytes));
        page.script = page.script.replace(&format!("./{url}"), url).replace(url, &data);
        page.head = page.head.replace(url, &data);
    }
    Ok(())
}
