// The script that Emscripten writes.
declare module "#module" {
  export default function createModule(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): object;
  }): Promise<import("./native.ts").Native>;
}
