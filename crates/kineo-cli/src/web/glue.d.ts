// What the generated glue defines for the scripts that follow it in a page.

declare function __wbg_get_imports(): WebAssembly.Imports;
declare let wasm: any, wasmInstance: WebAssembly.Instance, wasmModule: WebAssembly.Module;
/** In `loader.js`. */
declare function __wbg_init(bytes: BufferSource): Promise<unknown>;
/** `receive` in the engine's `src/web/mod.rs`. */
declare function kineoSignal(signal: number, number: number, x: number, y: number): void;

// What `kineo build` puts before `worker.js`.
declare const build: { version: string; page: string; files: [url: string, size: number][] };
