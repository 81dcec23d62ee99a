// The package as a user has it: installed from its tarball, in a folder outside the checkout.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const root = path.resolve(import.meta.dirname, "../..");
export const gallery = fs
  .readdirSync(`${root}/effects`)
  .flatMap((file) => /^(.+)\.toml$/.exec(file)?.[1] ?? []);

export function install(files = {}) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "virga-user-"));
  after(() => fs.rmSync(folder, { recursive: true }));
  const { version } = JSON.parse(fs.readFileSync(`${root}/web/package.json`));
  for (const [name, text] of Object.entries({ "package.json": '{ "type": "module" }', ...files })) {
    fs.writeFileSync(`${folder}/${name}`, text);
  }
  execFileSync("npm", ["install", "--offline", "--silent", `${root}/build/virga-${version}.tgz`], {
    cwd: folder,
  });
  for (const peer of ["three", "pixi.js", "@types"]) {
    fs.symlinkSync(`${root}/web/node_modules/${peer}`, `${folder}/node_modules/${peer}`);
  }
  fs.cpSync(`${root}/effects`, `${folder}/effects`, { recursive: true });
  return folder;
}

/** Serves a folder as it is, with no special headers. Returns its address. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "silent",
    root: folder,
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  after(() => server.close());
  return server.resolvedUrls.local[0];
}

export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  after(() => browser.close());
  return browser;
}

/** A page that closes with the test, and fails it if the page has reported an error. */
export async function visit(test, browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, ...options });
  page.setDefaultTimeout(180_000);
  page.complaints = [];
  page.on("pageerror", (error) => page.complaints.push(error.message));
  page.on("console", (message) => {
    if (/GL_INVALID|WebGL: INVALID/.test(message.text())) page.complaints.push(message.text());
  });
  test.after(async () => {
    await page.close();
    test.assert.deepEqual(page.complaints, []);
  });
  await page.goto(address);
  return page;
}

/** What is on screen, as a function from a place (0 to 1 from the top left) to red, green and blue. */
export async function look(target) {
  const png = await target.screenshot();
  const ppm = execFileSync(
    "ffmpeg",
    ["-v", "error", "-i", "-", "-f", "image2", "-c:v", "ppm", "-"],
    { input: png, maxBuffer: 1 << 26 },
  );
  const [header, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(ppm.toString("latin1", 0, 30));
  return (x, y) => {
    const at = header.length + 3 * (Math.floor(y * height) * width + Math.floor(x * width));
    return [...ppm.subarray(at, at + 3)];
  };
}

export const square = (color, size = 2) => `[preview]
center = [0, 0]
height = 4
time = 1
background = "#000000"
[params]
x = { value = 0, min = -2, max = 2 }
[material.flat]
fragment_source = "void main() { out_color = v_color; }"
[[layer]]
type = "sprite"
material = "flat"
position = ["x", 0]
size = ${size}
color = "${color}"
`;
