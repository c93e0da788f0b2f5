// Takes the place of wasm-bindgen's loaders, which cover many more cases, and of its longer helpers.
/* global __wbg_get_imports, wasm:writable, wasmInstance:writable, wasmModule:writable */
/* exported wasmModule, __wbg_init, __wbg_finalize_init, getDataViewMemory0, getUint8ArrayMemory0, getUint32ArrayMemory0,
   getArrayF32FromWasm0, getArrayI32FromWasm0, getArrayU32FromWasm0, getStringFromWasm0 */

/** Compiles and starts the module. @param {BufferSource} bytes */
async function __wbg_init(bytes) {
  ({ instance: wasmInstance, module: wasmModule } = await WebAssembly.instantiate(bytes, __wbg_get_imports()));
  wasm = wasmInstance.exports;
  wasm.__wbindgen_start();
}

function __wbg_finalize_init() {}

function getDataViewMemory0() {
  return new DataView(wasm.memory.buffer);
}

function getUint8ArrayMemory0() {
  return new Uint8Array(wasm.memory.buffer);
}

function getUint32ArrayMemory0() {
  return new Uint32Array(wasm.memory.buffer);
}

/** @param {number} address @param {number} length */
function getArrayF32FromWasm0(address, length) {
  return new Float32Array(wasm.memory.buffer, address >>> 0, length);
}

/** @param {number} address @param {number} length */
function getArrayI32FromWasm0(address, length) {
  return new Int32Array(wasm.memory.buffer, address >>> 0, length);
}

/** @param {number} address @param {number} length */
function getArrayU32FromWasm0(address, length) {
  return new Uint32Array(wasm.memory.buffer, address >>> 0, length);
}

/** @param {number} address @param {number} length */
function getArrayU8FromWasm0(address, length) {
  return new Uint8Array(wasm.memory.buffer, address >>> 0, length);
}

/** @param {number} address @param {number} length */
function getStringFromWasm0(address, length) {
  return decodeText(getArrayU8FromWasm0(address, length));
}

/** Safari's decoders fail after 2 GB, so none is kept. @param {Uint8Array} bytes */
function decodeText(bytes) {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
