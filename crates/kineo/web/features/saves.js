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
    const letters = atob(text);
    return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  } catch {
    // Not Base64, so the game must find it damaged.
    return new Uint8Array();
  }
}

/** Removes the item if there are no `bytes`. @param {string} id @param {string} key @param {Uint8Array} [bytes] */
function hostSavesWrite(id, key, bytes) {
  savesAttempt(id, key, (item) => {
    if (!bytes) return localStorage.removeItem(item);
    let letters = '';
    for (let at = 0; at < bytes.length; at += 8192) letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
    localStorage.setItem(item, btoa(letters));
  });
}

function hostSavesFault() {
  return savesFault;
}
