// Saves, as Base64 in `localStorage`. Even naming `localStorage` throws where a browser denies it.
/* exported hostSavesRead, hostSavesWrite, hostSavesFault */

/** What the last read or write threw. @type {string | undefined} */
let savesFault;

/** @template T @param {string} id @param {string} key @param {(item: string) => T} act */
function savesAttempt(id, key, act) {
  savesFault = undefined;
  try {
    return act(`kineo/${id}/${key}`);
  } catch (error) {
    savesFault = `${error}`;
  }
}

/** @param {string} id @param {string} key */
function hostSavesRead(id, key) {
  const text = savesAttempt(id, key, (item) => localStorage.getItem(item));
  if (typeof text !== 'string') return undefined;
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // Not Base64, so the game must find it damaged.
    return new Uint8Array();
  }
}

/** Removes the item if there are no `bytes`. @param {string} id @param {string} key @param {Uint8Array} [bytes] */
function hostSavesWrite(id, key, bytes) {
  savesAttempt(id, key, (item) => {
    if (!bytes) return localStorage.removeItem(item);
    localStorage.setItem(item, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
  });
}

function hostSavesFault() {
  return savesFault;
}
