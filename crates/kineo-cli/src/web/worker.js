// Keeps one whole build of a game for play offline. `kineo build` puts `build` before this. The page is
// part of `build`, so no cache between the host and the player can mix it with another build's files.
/* global build */

const worker = /** @type {any} */ (self);
// Games on one host share its caches.
const prefix = `kineo ${worker.registration.scope} `;
const entries = [worker.registration.scope, `${worker.registration.scope}index.html`];

/** Fails unless every file arrives whole, and the last build then stays. */
async function install() {
  const fetched = build.files.map(async ([url, size]) => {
    const response = await fetch(url, { cache: 'no-cache' });
    const content = await response.blob();
    if (!response.ok || content.size !== size) throw new Error(`${url} is not from this build`);
    return { url, content };
  });
  const files = await Promise.all(fetched);
  const cache = await caches.open(prefix + build.version);
  await Promise.all(files.map(({ url, content }) => cache.put(url, new Response(content))));
  await worker.skipWaiting();
}

/** Keeps the build before this one too, since a page that is still open may ask for its files. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + build.version);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  if (entries.includes(request.url.split(/[?#]/)[0])) {
    return new Response(build.page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  }
  const kept = (await caches.match(request.url, { cacheName: prefix + build.version })) ?? (await caches.match(request.url));
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get('Range') ?? '');
  if (!kept || !range) return kept ?? fetch(request);
  // Streamed music asks for parts, and Safari takes nothing else.
  const whole = await kept.blob();
  const first = +range[1];
  const part = whole.slice(first, range[2] ? +range[2] + 1 : whole.size, whole.type);
  const headers = { 'Content-Range': `bytes ${first}-${first + part.size - 1}/${whole.size}` };
  return new Response(part, { status: 206, headers });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
};
