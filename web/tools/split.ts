// Cuts the linked module in two, so that a page fetches the liquid's code only if it has a liquid.
// It works in the build folder, with Binaryen's tools.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const features = ["simd", "bulk-memory", "exception-handling", "nontrapping-float-to-int"]
  .concat("sign-ext", "mutable-globals")
  .map((name) => `--enable-${name}`);

function run(tool: string, ...words: string[]): string {
  return execFileSync(tool, [...features, ...words], { encoding: "utf8", maxBuffer: 1 << 28 });
}

function functionsOf(file: string): string[] {
  return [...run("wasm-opt", "--nm", "--quiet", file).matchAll(/^\s*(\S+) : /gm)].map(
    ([, name = ""]) => name,
  );
}

/** Binaryen numbers functions that have one name, as those local to different files may. */
const stem = (name: string): string => name.replace(/_\d+$/, "");

// The linker has proved that the first piece's exports lead to no other function.
const first = new Set(functionsOf("first.wasm").map(stem));
const kept = functionsOf("whole.wasm").filter((name) => first.has(stem(name)));
writeFileSync("kept.txt", kept.join("\n"));
run("wasm-split", "whole.wasm", "--keep-funcs=@kept.txt", "-o1", "1.wasm", "-o2", "2.wasm");

const small = [
  "--low-memory-unused",
  "--zero-filled-memory",
  "--strip-producers",
  // It would copy vector constants into loops, where V8 builds each in three instructions.
  "--skip-pass=precompute-propagate",
  // Huge functions compress badly.
  "--one-caller-inline-max-function-size=40",
  "-Oz",
];
run("wasm-opt", ...small, "1.wasm", "-o", "virga.wasm");
run("wasm-opt", ...small, "2.wasm", "-o", "virga-liquid.wasm");
