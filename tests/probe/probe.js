// The tests' side of the probe game, at `window.probe`.

const probe = {
  /** @type {string[]} What the game is to do next. */
  orders: [],
  /** @type {string[]} The presses and releases that it has seen. */
  events: [],
  /** @type {Record<string, unknown>} Its state as of the last tick. */
  state: {},
};
Object.assign(window, { probe });

export function nextOrder() {
  return probe.orders.shift();
}

/** @param {string} event */
export function signal(event) {
  probe.events.push(event);
}

/** @param {string} json */
export function publish(json) {
  probe.state = JSON.parse(json);
}

/** Faults for `kineo test` to find, by the key that causes each. @type {Record<string, (canvas: HTMLCanvasElement) => unknown>} */
const faults = {
  Digit1: () => probe.orders.push('juggle'),
  Digit2: () => console.error('a complaint'),
  Digit3: (canvas) => canvas.getContext('webgl2')?.enable(0),
  Digit4: () => fetch('absent.txt'),
  Digit5: (canvas) => (canvas.style.height = '0'),
  Digit6: () => probe.orders.push('clear'),
  Digit7: (canvas) => (canvas.dataset.renderer = 'canvas'),
};
addEventListener('keydown', ({ code }) => faults[code]?.(/** @type {HTMLCanvasElement} */ (document.querySelector('canvas'))));
addEventListener('pointerdown', ({ pointerType, x, y }) => console.log(pointerType, x, y));
