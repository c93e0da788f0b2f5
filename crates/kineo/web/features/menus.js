// An invisible copy of the game's menus, for screen readers and the Tab key.
/* global canvas */
/* exported hostMenusNext, hostMenusKeep, hostMenusBegin, hostMenusHas, hostMenusWidget, hostMenusEnd */

/** Each panel's element, by serial number. @type {Map<number, HTMLElement>} */
const menusPanels = new Map();
/** Three numbers to a choice: whether it is a press, the panel and the widget. @type {number[]} */
const menusChoices = [];
const menusLayer = document.createElement('div');
/** The panel that is being written, and its last list. */
let menusPanel = menusLayer, menusList = menusLayer;
/** The widgets written so far. @type {Set<Element>} */
const menusWritten = new Set();
/** By panel and number: each widget's element, and a hash of what it shows. @type {WeakMap<Element, [Element, number][]>} */
const menusKnown = new WeakMap();
/** The hash of the widget that is being written. */
let menusHash = 0;
/** The element that the game has focused. @type {HTMLElement | undefined} */
let menusFocus;

/** @param {Event} event @param {number} press */
function menusChoose(event, press) {
  const { panel, widget } = /** @type {HTMLElement} */ (event.target).dataset;
  if (widget && (press || event.target !== menusFocus)) menusChoices.push(press, Number(panel), +widget);
}

/** @param {KeyboardEvent} event */
function menusOnKey(event) {
  const target = /** @type {Element} */ (event.target);
  const inMenu = !!menusLayer.querySelector('[aria-modal=true]');
  if (target.matches?.(':read-write')) return;
  // The browser moves the focus, and the game follows.
  if (event.key === 'Tab' && inMenu) event.stopPropagation();
  // In a menu, the game reads these keys itself.
  if (['Enter', ' '].includes(event.key) && !inMenu && target.matches?.('[data-widget]')) {
    event.stopPropagation();
    event.preventDefault();
    menusChoose(event, 1);
  }
}

// `clip`, because a box that is only `hidden` can be scrolled by the focus.
menusLayer.style.cssText = 'position:absolute;inset:0;opacity:0;pointer-events:none;overflow:hidden;overflow:clip';
menusLayer.addEventListener('focusin', (event) => menusChoose(event, 0));
menusLayer.addEventListener('click', (event) => menusChoose(event, 1));
addEventListener('keydown', menusOnKey, true);

/** The next number of the choices. */
function hostMenusNext() {
  return menusChoices.shift();
}

/** Removes an element, without dropping the focus out of the game. @param {Element} element */
function menusRemove(element) {
  if (element.contains(document.activeElement)) canvas.focus({ preventScroll: true });
  element.remove();
}

/** Removes all panels but these. @param {Uint32Array} serials */
function hostMenusKeep(serials) {
  for (const [serial, panel] of menusPanels) {
    if (!serials.includes(serial) && menusPanels.delete(serial)) menusRemove(panel);
  }
}

/** @param {Element} element @param {Record<string, unknown>} attributes Those that are `undefined` go. */
function menusSet(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** @param {number} serial @param {string} name @param {boolean} isMenu @param {boolean} isActive */
function hostMenusBegin(serial, name, isMenu, isActive) {
  if (!menusLayer.isConnected) canvas.parentElement?.append(menusLayer);
  menusPanel = /** @type {HTMLDivElement} */ (menusPanels.get(serial) ?? menusLayer.appendChild(document.createElement('div')));
  menusPanels.set(serial, menusPanel);
  menusSet(menusPanel, {
    role: isMenu ? 'dialog' : 'group',
    'aria-label': name,
    'aria-modal': isMenu && isActive ? true : undefined,
    'data-serial': serial,
    inert: isActive ? undefined : '',
  });
  menusWritten.clear();
  if (isActive) menusFocus = undefined;
}

/** Whether the panel's next widget is there already, unchanged. @param {number} number @param {number} hash */
function hostMenusHas(number, hash) {
  const known = menusKnown.get(menusPanel)?.[number];
  menusHash = hash;
  return known?.[1] === hash && known[0].isConnected && !!menusWritten.add(known[0]);
}

/**
 * Writes the panel's next widget. Its text is only ever set as text.
 * @param {number} number @param {string} role @param {string} label @param {string} value @param {number} amount
 * @param {number} state 1: it can have the focus; 2: it is disabled; 4: it has the focus.
 * @param {Float32Array} place Left, top, width and height, as shares of the canvas.
 */
function hostMenusWidget(number, role, label, value, amount, state, place) {
  const parent = role === 'option' ? menusList : menusPanel;
  let element = /** @type {HTMLElement | null} */ (parent.querySelector(`:scope>[data-widget="${number}"][role=${role}]`));
  if (!element) {
    element = document.createElement(role === 'textbox' ? 'input' : 'div');
    const next = [...parent.children].find((other) => Number(other.getAttribute('data-widget')) > number);
    parent.insertBefore(element, next ?? null);
  }
  menusWritten.add(element);
  const known = menusKnown.get(menusPanel) ?? [];
  known[number] = [element, menusHash];
  menusKnown.set(menusPanel, known);
  const hasText = ['heading', 'paragraph', 'button', 'option'].includes(role);
  const when = (/** @type {unknown} */ condition, /** @type {unknown} */ given) => (condition ? given : undefined);
  menusSet(element, {
    role,
    'data-panel': menusPanel.dataset.serial,
    'data-widget': number,
    'data-typing': when(role === 'textbox' && state & 4, ''),
    // A list is one stop for Tab.
    tabindex: when(state & 1, role === 'option' && !(state & 4 || amount) ? -1 : 0),
    'aria-label': when(!hasText, label),
    'aria-disabled': when(state & 2, true),
    'aria-checked': when(role === 'switch', amount > 0),
    'aria-selected': when(role === 'option', amount > 0),
    'aria-valuenow': when(role === 'slider', Math.round(amount * 100)),
    'aria-valuetext': when(role === 'spinbutton', value),
    disabled: when(role === 'textbox' && state & 2, ''),
  });
  if (hasText && element.textContent !== value + label) element.textContent = value + label;
  // While it is typed in, its text is typing.js's.
  if (element instanceof HTMLInputElement && (!(state & 4) || document.activeElement !== element)) element.value = value;
  const [left, top, width, height] = [...place].map((share) => `${share * 100}%`);
  if (role === 'listbox') menusList = /** @type {HTMLDivElement} */ (element);
  else Object.assign(element.style, { position: 'absolute', left, top, width, height, boxSizing: 'border-box', fontSize: '16px' });
  if (state & 4) menusFocus = element;
}

function hostMenusEnd() {
  for (const element of menusPanel.querySelectorAll('[data-widget]')) if (!menusWritten.has(element)) menusRemove(element);
  // The focus is never taken from the rest of the page.
  const active = document.activeElement;
  if (document.hasFocus() && (active === document.body || canvas.parentElement?.contains(active))) {
    menusFocus?.focus({ preventScroll: true });
  }
}
