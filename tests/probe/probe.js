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
