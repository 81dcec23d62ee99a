import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { launch, look, root, serve, square, visit } from "./support.js";

const address = await serve(`${root}/build/playground`);
const browser = await launch();
const link = (text, name = "x") =>
  `${address}#effect=${encodeURIComponent(name)}&text=${deflateRawSync(text).toString("base64url")}`;
const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, reducedMotion: "reduce" };

async function shows(page, x, color) {
  for (let tries = 0; tries < 100; tries++) {
    if (String((await look(page.locator("#stage")))(x, 0.5)) === String(color)) return;
  }
  assert.fail(`the stage never showed ${color}`);
}

async function type(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(text);
}

test("on a phone, edits change the picture, and a fault is marked", async (t) => {
  const page = await visit(t, browser, link(square("#00ff00")), phone);
  await shows(page, 0.5, [0, 255, 0]);
  assert.ok(
    await page.evaluate(
      () =>
        document.documentElement.scrollWidth <= 360 && document.documentElement.scrollHeight <= 640,
    ),
  );
  await type(page, square("#0000ff"));
  await shows(page, 0.5, [0, 0, 255]);
  await page.locator("#params input").fill("2");
  await shows(page, 0.5, [0, 0, 0]);
  await shows(page, 0.8, [0, 0, 255]);

  const broken = square("#ff0000").replace("height", "hieght");
  await type(page, broken);
  assert.equal(
    await page
      .locator(".cm-lintRange-error")
      .first()
      .locator("xpath=ancestor::div[1]")
      .textContent(),
    "hieght = 4",
  );
  await shows(page, 0.8, [0, 0, 255]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), broken);
  await page.reload();
  await page.getByRole("status").filter({ hasText: "'hieght'" }).waitFor();
});

test("a link's text stays text, and reads nothing but the gallery", async (t) => {
  const tag = "<img src=x onerror=window.ran=1>";
  const page = await visit(t, browser, link(`"${tag}" = 1\n${square("#00ff00")}`, tag), phone);
  await page.locator("#status", { hasText: "<img src=x" }).waitFor();
  assert.deepEqual(
    await page.evaluate(() => [window.ran, document.querySelectorAll("img[src=x]").length]),
    [undefined, 0],
  );
  await page.goto(link('[[layer]]\ntype = "sprite"\ntexture = "../pictures/cove.jpg"'));
  await page.locator("#status", { hasText: "outside the effect's folder" }).waitFor();
  await page.goto(link('[[layer]]\ntype = "sprite"\ntexture = "pictures/cove.jpg"'));
  await page.locator("#status", { hasText: "only the gallery's files" }).waitFor();
  await page.goto(link(" ".repeat(1 << 24)));
  await page.locator("#status", { hasText: "limit of 1 MiB" }).waitFor();
});

test("a preview's crate floats, and the timeline goes back", async (t) => {
  const page = await visit(
    t,
    browser,
    link(`
    [preview]
    center = [0, 1]
    height = 2
    time = 0
    background = "#000000"
    [[preview.body]]
    shape = { type = "box", center = [0, 1.6], size = [0.8, 0.3] }
    density = 0.3
    color = "#ff0000"
    [[collider]]
    shape = { type = "chain", points = [[-1, 3], [-1, 0], [1, 0], [1, 3]] }
    [[layer]]
    type = "liquid"
    spacing = 0.06
    surface = { style = "particles" }
    [[layer.fill]]
    shape = { type = "box", center = [0, 0.45], size = [2, 0.9] }`),
    phone,
  );
  await page.locator("#hint", { hasText: "stir" }).waitFor();
  await shows(page, 0.5, [0, 0, 0]);
  await page.locator("#time").fill("6");
  await shows(page, 0.5, [255, 0, 0]);
  await page.locator("#time").fill("0.1");
  await shows(page, 0.5, [0, 0, 0]);
});
