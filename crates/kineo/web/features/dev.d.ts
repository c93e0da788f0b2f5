// What `dev.js` uses of `host.js`, beyond what every feature may.

declare const arrived: unknown[];
declare function download(file: { url: string; size: number }, progress: (received: number) => void): Promise<unknown>;
declare function hostRelease(file: number): void;
declare function kineoBoot(site: object): void;
