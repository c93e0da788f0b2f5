// The page's side of `kineo serve`: it follows the server's news, and sends it the console.
/* global arrived, canvas, download, files, hostRelease, kineoBoot */
/* exported kineoDevelop, hostDevNext, hostDevFirstFile, hostDevImages, hostDevBlobs, hostDevClaim */

/** @typedef {{ url: string, size: number, image?: boolean, start?: boolean }} DevFile */
/** @typedef {{ build: string, generation: number, problem: string, resume: boolean, files: DevFile[] }} DevNews */
/** @typedef {{ images: number[], blobs: number[] }} DevChanges */
/** @typedef {DevChanges & { first: unknown, unclaimed: Set<number> }} DevUpdate */

/** Assets that have arrived whole, and wait for the next frame. @type {DevUpdate[]} */
const devUpdates = [];
/** The one that the game is taking. @type {DevUpdate | undefined} */
let devUpdate;

/** @param {string} what @param {string} body */
async function devAsk(what, body) {
  const response = await fetch(`/.kineo/${what}`, { method: 'POST', headers: { 'Kineo-Page': '1' }, body });
  if (!response.ok) throw `the server answered ${response.status}`;
  return response;
}

/** Copies the console, and uncaught errors, to the server's terminal. */
function devShareConsole() {
  /** @type {string[]} */
  const lines = [];
  let sent = Promise.resolve();
  // One request at a time keeps the order, and takes all the lines that came meanwhile.
  const flush = () => devAsk('log', lines.splice(0).join('\n')).then(() => {}, () => {});
  const send = (/** @type {string} */ line) => lines.push(line) === 1 && (sent = sent.then(flush));
  for (const level of /** @type {const} */ (['log', 'info', 'warn', 'error'])) {
    const own = console[level];
    const prefix = { log: '', info: '', warn: 'warning: ', error: 'error: ' }[level];
    console[level] = (...parts) => {
      own(...parts);
      send(prefix + parts.map(String).join(' '));
    };
  }
  addEventListener('error', (event) => send(`error: ${event.message}\nat ${event.filename}:${event.lineno}`));
  addEventListener('unhandledrejection', (event) => send(`error: ${event.reason}`));
}

/** Fetches the files that are new, and queues them for the game. @param {DevNews & DevChanges} news */
async function devFetch({ files: latest, images, blobs }) {
  const numbers = [...latest.keys()].filter((number) => number >= files.length && latest[number].url);
  const [first, ...contents] = await Promise.all([0, ...numbers].map((number) => download(latest[number], () => {})));
  files.push(...latest.slice(files.length));
  numbers.forEach((number, row) => (arrived[number] = contents[row]));
  devUpdates.push({ first, images, blobs, unclaimed: new Set(numbers) });
}

/** @param {DevNews} news */
function devRestart({ resume }) {
  try {
    if (resume) /** @type {{ kineoReplay?: { keep(): void } }} */ (globalThis).kineoReplay?.keep();
  } catch (error) {
    console.warn('The game starts from the beginning, as its input could not be kept:', error);
  }
  location.reload();
}

/**
 * Starts the game with the newest assets, and keeps it up to date. The server calls this in place of `kineoBoot`.
 * @param {DevNews} known @param {object} site
 */
async function kineoDevelop(known, site) {
  const banner = Object.assign(document.createElement('pre'), { role: 'alert' });
  banner.style.cssText = `position:fixed;inset:0 0 auto;z-index:2147483647;max-height:60%;overflow:auto;margin:0;
    padding:1em;background:#400e;color:#fee;font:14px/1.4 ui-monospace,monospace;white-space:pre-wrap`;
  document.body.append(banner);
  devShareConsole();
  kineoBoot({ ...site, files: [...known.files] });
  for (;;) {
    Object.assign(banner, { textContent: known.problem, hidden: !known.problem });
    // A browser has few connections to a server, and hidden tabs would use them up.
    if (document.hidden) await new Promise((shown) => document.addEventListener('visibilitychange', shown, { once: true }));
    try {
      const { build, generation, problem } = known;
      /** @type {DevNews & DevChanges} */
      const news = await (await devAsk('news', JSON.stringify({ build, generation, problem }))).json();
      const hasAssets = news.generation !== generation;
      if (news.build && (news.build !== build || (hasAssets && canvas.dataset.state === 'failed'))) return devRestart(news);
      if (news.build && hasAssets) await devFetch(news);
      if (news.build) known = news;
    } catch (error) {
      known = { ...known, problem: `Nothing reloads until \`kineo serve\` answers again: ${error}` };
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

/** Moves on to the next update, if there is one. */
function hostDevNext() {
  devUpdate?.unclaimed.forEach(hostRelease);
  devUpdate = devUpdates.shift();
  return !!devUpdate;
}

function hostDevFirstFile() {
  return devUpdate?.first;
}

function hostDevImages() {
  return devUpdate?.images;
}

function hostDevBlobs() {
  return devUpdate?.blobs;
}

/** Whether a file came with the update. If so, the game must take it. @param {number} file */
function hostDevClaim(file) {
  return devUpdate?.unclaimed.delete(file);
}
