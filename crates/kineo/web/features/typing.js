// Text entry. An invisible input element does the editing, so that input methods, phone keyboards
// and the clipboard all work, and what changes in it becomes the game's edits.
/* global canvas */
/* exported hostTypingNext, hostTypingShow, hostTypingEnd */

/** The element in use: a menu's own, or else `typingSpare`. @type {HTMLInputElement | undefined} */
let typingField;
const typingSpare = document.createElement('input');
/** Three numbers to an edit, as src/controls/web reads them. @type {number[]} */
const typingEdits = [];
/** The text, and its selection and composition, as the game knows them. */
let typingText = '', typingMarks = '';
/** How many characters an input method is composing. */
let typingComposed = 0;

/** The anchor and the caret. @param {HTMLInputElement} field */
function typingSelection(field) {
  const ends = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  return field.selectionDirection === 'backward' ? ends.reverse() : ends;
}

/** Queues the edits that turn the game's text into the element's. */
function typingCompare() {
  if (!typingField) return;
  const value = typingField.value, selection = typingSelection(typingField);
  if (value === typingText && typingMarks === `${selection},${typingComposed}`) return;
  const before = [...typingText], after = [...value];
  const [anchor, caret] = selection.map((units) => [...value.slice(0, units)].length);
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  if (start < before.length) typingEdits.push(1, start, before.length, 2, 0, 0);
  else typingEdits.push(1, start, start);
  for (const character of after.slice(start)) typingEdits.push(0, Number(character.codePointAt(0)), 0);
  typingEdits.push(1, anchor, caret, 3, typingComposed, 0);
  typingText = value;
  typingMarks = `${selection},${typingComposed}`;
}

/** @param {KeyboardEvent} event */
function typingOnKey(event) {
  const tab = event.key === 'Tab' ? 3 - +event.shiftKey : -1;
  const exit = Math.max(tab, ['Enter', 'Escape', 'ArrowUp', 'ArrowDown'].indexOf(event.key));
  // These keys also work an input method. Safari gives its last one only the code 229.
  if (event.target !== typingField || exit < 0 || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  typingCompare();
  if (!event.repeat) typingEdits.push(4, exit, 0);
}

addEventListener('keydown', typingOnKey);
addEventListener('compositionupdate', (event) => (typingComposed = [...event.data].length));
addEventListener('compositionend', () => (typingComposed = 0));
// A click takes the focus to the canvas. It is also the only time that iOS will raise its keyboard.
addEventListener('click', (event) => event.target === canvas && typingField?.focus({ preventScroll: true }));

/** The next number of the edits. */
function hostTypingNext() {
  if (!typingEdits.length) typingCompare();
  return typingEdits.shift();
}

/**
 * Keeps the element in step with the game.
 * @param {string} text @param {number} anchor @param {number} caret
 * @param {Float32Array} place Left, top, width and height, as shares of the canvas.
 */
function hostTypingShow(text, anchor, caret, place) {
  const box = /** @type {HTMLElement} */ (canvas.parentElement);
  const field = /** @type {HTMLInputElement | null} */ (box.querySelector('[data-typing]')) ?? typingSpare;
  const isNew = field !== typingField;
  if (field === typingSpare) {
    const [left, top, width, height] = [...place].map((share) => `${share * 100}%`);
    // iOS zooms in on a smaller font.
    if (isNew) box.append(Object.assign(field, { style: 'position:absolute;opacity:0;pointer-events:none;font-size:16px' }));
    Object.assign(field.style, { left, top, width, height, boxSizing: 'border-box' });
  }
  if (isNew) {
    field.focus({ preventScroll: true });
    if (field !== typingSpare) typingSpare.remove();
    [typingField, typingText, typingComposed] = [field, text, 0];
    // A menu's element may have been typed in already.
    if (field !== typingSpare && field.value !== text) return;
  }
  if (typingComposed) return;
  if (field.value !== text) field.value = text;
  if (`${typingSelection(field)}` !== `${[anchor, caret]}`) {
    field.setSelectionRange(Math.min(anchor, caret), Math.max(anchor, caret), caret < anchor ? 'backward' : 'forward');
  }
  [typingText, typingMarks] = [text, `${[anchor, caret]},0`];
}

function hostTypingEnd() {
  if (document.activeElement === typingField) canvas.focus({ preventScroll: true });
  typingSpare.remove();
  typingField = undefined;
}
