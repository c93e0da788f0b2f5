/**
 * Compiles and starts the module. It replaces wasm-bindgen's loaders, which cover many more cases.
 * @param {{ module_or_path: BufferSource | Response | Promise<BufferSource | Response> }} options
 */
async function __wbg_init(options) {
  const source = await options.module_or_path;
  const imports = __wbg_get_imports();
  const result = await (!(source instanceof Response)
    ? WebAssembly.instantiate(source, imports)
    : source.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.instantiateStreaming(source, imports)
      : WebAssembly.instantiate(await source.arrayBuffer(), imports));
  return __wbg_finalize_init(result.instance, result.module);
}
