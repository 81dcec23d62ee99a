// Starts the WebAssembly module.
import createModule from "#module";
import type { Export } from "./generated/calls.ts";
import { Memory } from "./memory.ts";

export type Native = Record<Export, (...numbers: (number | bigint)[]) => number> & {
  wasmMemory: { buffer: ArrayBuffer };
  /** Undefined for a file that has not been fetched. */
  readFile: (path: string) => Uint8Array | undefined;
  /** Gives one of the page's GL objects a name, until `returnNames`. */
  nameOf(object: WebGLTexture): number;
  returnNames(): void;
  GL: {
    registerContext(gl: WebGL2RenderingContext, options: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
};

/** From the network or, in Node, from a `file:` URL. */
export async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:" && typeof process === "object") {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}

let started: Promise<Memory> | undefined;
let memory: Memory | undefined;

/** The module, ready for a call. */
export function running(): Memory {
  if (!memory) throw new Error("Virga has not started yet: await World.create() first");
  memory.reset();
  return memory;
}

async function instantiate(wasm: string | URL): Promise<Memory> {
  const compiled = await WebAssembly.compile(await fetchBytes(new URL(wasm, here())));
  const native = await new Promise<Native>((resolve, reject) => {
    createModule({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return (memory = new Memory(native));
}

/** What a relative address starts from: the page, or Node's working folder. */
export function here(): URL {
  if (typeof location === "object")
    return new URL(typeof document === "object" ? document.baseURI : location.href);
  return process.getBuiltinModule("node:url").pathToFileURL(`${process.cwd()}/`);
}

/** Worlds start the module themselves. Call it first only to say where `virga.wasm` is. */
export function start(
  wasm: string | URL = new URL("./virga.wasm", import.meta.url),
): Promise<Memory> {
  started ??= instantiate(wasm).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
