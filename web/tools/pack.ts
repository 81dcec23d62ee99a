// Makes dist/, the npm package and the playground from the module that Emscripten has built.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";

process.chdir(`${import.meta.dirname}/..`);
const site = "../build/playground";
const pieces = ["virga.wasm", "virga-liquid.wasm"];
const common: BuildOptions = {
  absWorkingDir: process.cwd(),
  bundle: true,
  minify: true,
  target: "es2022",
  format: "esm",
  alias: { "#module": "../build-web/whole.mjs" },
  logLevel: "warning",
};

async function makePackage(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: ["index", "element", "three", "pixi"].map((name) => `src/${name}.ts`),
    splitting: true,
    external: ["three", "pixi.js"],
    outdir: "dist",
  });
  await build({
    ...common,
    entryPoints: ["src/script.ts"],
    format: "iife",
    globalName: "Virga",
    define: { "import.meta.url": "virgaScript" },
    banner: { js: "var virgaScript = document.currentScript.src;" },
    outfile: "dist/virga.js",
  });
  for (const piece of pieces) cpSync(`../build-web/${piece}`, `dist/${piece}`);
  for (const file of ["LICENSE", "THIRD-PARTY.md"]) cpSync(`../${file}`, `dist/${file}`);
  execFileSync("tsc", ["-p", "tsconfig.types.json"], { stdio: "inherit" });
  mkdirSync("../build", { recursive: true });
  const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", "../build"]);
  const sizes = ["virga.js", ...pieces].map(
    (file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length / 1000,
  );
  const [script = 0, wasm = 0, liquid = 0] = sizes.map(Math.round);
  console.log(`build/${name.toString().trim()}`);
  console.log(
    `The player, gzipped: ${wasm + script} KB (WebAssembly ${wasm}, JavaScript ${script}), and ${liquid} KB more for liquid`,
  );
}

async function makePlayground(): Promise<void> {
  rmSync(site, { recursive: true, force: true });
  cpSync("../effects", `${site}/effects`, { recursive: true });
  const names = readdirSync("../effects").flatMap((file) => /^(.+)\.toml$/.exec(file)?.[1] ?? []);
  for (const name of names) cpSync(`../docs/images/${name}.jpg`, `${site}/pictures/${name}.jpg`);
  writeFileSync(`${site}/gallery.json`, JSON.stringify(names));
  for (const file of [
    "playground/index.html",
    ...pieces.map((piece) => `dist/${piece}`),
    "node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.wasm",
  ]) {
    cpSync(file, `${site}/${file.slice(file.lastIndexOf("/") + 1)}`);
  }
  await build({
    ...common,
    entryPoints: ["playground/main.ts", "playground/style.css"],
    splitting: true,
    alias: {
      ...common.alias,
      "box2d3-wasm": "./node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs",
    },
    external: ["module", "node:*"],
    outdir: site,
  });
}

await makePackage();
await makePlayground();
console.log("build/playground");
