// Starts the WebAssembly module.
import createModule from "#module";
import type { Export } from "./generated/calls.ts";
import { Memory } from "./memory.ts";

export type Native = Record<Export, (...numbers: (number | bigint)[]) => number> & {
  wasmMemory: { buffer: ArrayBuffer };
  /** Undefined for a file that has not been fetched. */
  readFile: (path: string) => Uint8Array | undefined;
  /** Whether the second piece has come. */
  hasLiquid: () => boolean;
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

/** The module's second piece: its address, and what it takes from the first. */
const second: {
  url: string | URL;
  primary: WebAssembly.Exports;
  started?: Promise<void>;
  there: boolean;
} = {
  url: "",
  primary: {},
  there: false,
};

/** The module, ready for a call. */
export function running(): Memory {
  if (!memory) throw new Error("Virga has not started yet: await World.create() first");
  memory.reset();
  return memory;
}

async function compile(url: string | URL): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await fetchBytes(new URL(url, here())));
}

/** Stands in for each function of the second piece. */
function notYetThere(): never {
  throw new Error("this call needs the liquid's code: use World.create({ liquid: true })");
}

async function instantiate(wasm: string | URL): Promise<Memory> {
  const compiled = await compile(wasm);
  const placeholder = new Proxy({}, { get: () => notYetThere });
  const native = await new Promise<Native>((resolve, reject) => {
    createModule({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, { ...imports, placeholder }).then((instance) => {
          second.primary = instance.exports;
          done(instance);
        }, reject);
        return {};
      },
    }).then(resolve, reject);
  });
  native.hasLiquid = hasLiquid;
  return (memory = new Memory(native));
}

export function hasLiquid(): boolean {
  return second.there;
}

/** Fetches the second piece, which then puts its functions in the places of their stand-ins. */
export function startLiquid(): Promise<void> {
  const first = start();
  second.started ??= Promise.all([compile(second.url), first]).then(
    async ([compiled]) => {
      await WebAssembly.instantiate(compiled, { primary: second.primary });
      second.there = true;
    },
    (error: unknown) => {
      delete second.started;
      throw error;
    },
  );
  return second.started;
}

/** What a relative address starts from: the page, or Node's working folder. */
export function here(): URL {
  if (typeof location === "object")
    return new URL(typeof document === "object" ? document.baseURI : location.href);
  return process.getBuiltinModule("node:url").pathToFileURL(`${process.cwd()}/`);
}

/** Worlds start the module themselves. Call it first only to say where its two files are. */
export function start(wasm?: string | URL, liquid?: string | URL): Promise<Memory> {
  if (!started) {
    second.url =
      liquid ??
      (wasm === undefined
        ? new URL("./virga-liquid.wasm", import.meta.url)
        : new URL("virga-liquid.wasm", new URL(wasm, here())));
  }
  started ??= instantiate(wasm ?? new URL("./virga.wasm", import.meta.url)).catch(
    (error: unknown) => {
      started = undefined;
      throw error;
    },
  );
  return started;
}
