// What a feature's script may use of `host.js`, which `kineo build` puts before it in one module.
// A script ships only in games whose code calls one of its `host…` functions.

declare let canvas: HTMLCanvasElement;
declare let webgl: WebGL2RenderingContext | null;
declare const files: { url: string; size: number }[];
declare function download(
  file: (typeof files)[0],
  progress: (received: number, bytes: Uint8Array<ArrayBuffer>) => void,
): Promise<unknown>;
declare function signal(kind: number, number?: number, x?: number, y?: number): void;
declare function hostBitmap(file: number): ImageBitmap;
declare function hostFail(reason: unknown, file?: string, line?: number): void;
declare function hostOption(name: string): string | null;
