/* global __wbg_get_imports, __wbg_finalize_init */
/* exported __wbg_init */

/**
 * Compiles and starts the module. It replaces wasm-bindgen's loaders, which cover many more cases.
 * @param {{ module_or_path: BufferSource }} options
 */
async function __wbg_init(options) {
  const result = await WebAssembly.instantiate(options.module_or_path, __wbg_get_imports());
  return __wbg_finalize_init(result.instance, result.module);
}
