import assert from "node:assert/strict";
import { test } from "node:test";
import { gallery, install, launch, look, serve, square, visit } from "./support.js";

const page = (body) =>
  `<!doctype html><link rel="icon" href="data:,"><script src="node_modules/virga/dist/virga.js"></script><body style="margin: 0">${body}`;
const address = await serve(
  install({
    "square.toml": square("#00ff00"),
    "bad.toml": "[[layer]]\ntype = 3",
    "empty.html": page(""),
    "one.html": page(
      '<virga-effect src="square.toml"></virga-effect><div style="height: 2000px"></div>',
    ),
  }),
);
const browser = await launch();

const frames = (it, count) =>
  it.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
const timeOf = (it) => it.evaluate(() => player.world.time(player.instance));

async function visitElement(t, options) {
  const it = await visit(t, browser, `${address}one.html`, options);
  await it.waitForFunction(
    () => (window.player = (window.element = document.querySelector("virga-effect")).player),
  );
  await frames(it, 4);
  return it;
}

test("the element follows its size, its pixel ratio and its params", async (t) => {
  const it = await visitElement(t, { deviceScaleFactor: 2 });
  const size = () =>
    it.evaluate(() => [player.renderer.gl.canvas.width, player.renderer.gl.canvas.height]);
  assert.deepEqual(await size(), [640, 480]);
  let at = await look(it);
  assert.deepEqual(
    [at(0.5, 0.3), at(0.5, 0.2), at(0.8, 0.5)],
    [
      [0, 255, 0],
      [0, 0, 0],
      [0, 0, 0],
    ],
  );
  await it.evaluate(() => element.setAttribute("params", '{ "x": 1.5 }'));
  await it.setViewportSize({ width: 200, height: 150 });
  await frames(it, 3);
  assert.deepEqual(await size(), [400, 300]);
  at = await look(it);
  assert.deepEqual(
    [at(0.5, 0.5), at(0.8, 0.5)],
    [
      [0, 0, 0],
      [0, 255, 0],
    ],
  );
});

test("the element pauses off screen", async (t) => {
  const it = await visitElement(t);
  await it.evaluate(() => scrollTo(0, 1000));
  await frames(it, 4);
  const time = await timeOf(it);
  await frames(it, 5);
  assert.equal(await timeOf(it), time);
  await it.evaluate(() => scrollTo(0, 0));
  await frames(it, 5);
  assert.ok((await timeOf(it)) > time);
});

test("with reduced motion the element shows its preview's moment", async (t) => {
  const it = await visitElement(t, { reducedMotion: "reduce" });
  assert.equal(await timeOf(it), 1);
  assert.deepEqual((await look(it))(0.5, 0.5), [0, 255, 0]);
});

test("the element outlives its context, and reports a bad file", async (t) => {
  const it = await visitElement(t);
  await it.evaluate(() =>
    (window.loser = player.renderer.gl.getExtension("WEBGL_lose_context")).loseContext(),
  );
  await frames(it, 3);
  assert.notDeepEqual((await look(it))(0.5, 0.5), [0, 255, 0]);
  await it.evaluate(() => loser.restoreContext());
  await it.waitForFunction(() => !player.renderer.gl.isContextLost());
  await frames(it, 3);
  assert.deepEqual((await look(it))(0.5, 0.5), [0, 255, 0]);
  const message = await it.evaluate(
    () =>
      new Promise((resolve) => {
        element.onerror = (event) => resolve(event.message);
        element.setAttribute("src", "bad.toml");
      }),
  );
  assert.match(message, /^bad\.toml:2: /);
});

test("every gallery effect draws", async (t) => {
  const it = await visit(t, browser, `${address}empty.html`);
  await it.evaluate(async () => {
    window.gl = Object.assign(document.createElement("canvas"), {
      width: 96,
      height: 72,
    }).getContext("webgl2");
    window.world = await Virga.World.create();
    window.renderer = world.renderer(gl);
  });
  for (const name of gallery) {
    await t.test(name, async () => {
      const { colors, painted, error } = await it.evaluate(async (url) => {
        const effect = await world.load(url);
        const framing = await world.framing(effect, 4 / 3);
        const wet = world.info(effect).layers.some(({ type }) => type === "liquid");
        world.seek(
          world.play(effect, { keep: true }),
          wet ? Math.min(framing.time, 0.4) : framing.time,
        );
        gl.clear(gl.COLOR_BUFFER_BIT);
        renderer.draw(Virga.Camera.framed(framing, 4 / 3));
        world.unload(effect);
        const pixels = new Uint8Array(4 * 96 * 72);
        gl.readPixels(0, 0, 96, 72, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        const words = new Uint32Array(pixels.buffer);
        return {
          colors: new Set(words).size,
          painted: words.filter(Boolean).length,
          error: gl.getError(),
        };
      }, `effects/${name}.toml`);
      assert.equal(error, 0);
      assert.ok(colors > 2 && painted > 30, `${colors} colours in ${painted} pixels`);
    });
  }
});

test("WebGL's particles are the CPU's, in closed form and stepped", async (t) => {
  const it = await visit(t, browser, `${address}empty.html`);
  for (const name of ["campfire", "tornado"]) {
    const [cpu, gpu] = await it.evaluate(async (url) => {
      const world = await Virga.World.create();
      const renderer = world.renderer(document.createElement("canvas").getContext("webgl2"), {
        backend: "gpu",
      });
      const instance = world.play(await world.load(url));
      world.advance(0.3);
      return [world.read(instance), renderer.capture(instance)].map((all) =>
        all.map(({ position }) => position),
      );
    }, `effects/${name}.toml`);
    assert.ok(cpu.length > 20);
    assert.equal(gpu.length, cpu.length);
    assert.ok(
      cpu.every(({ x, y, z }, i) => Math.hypot(x - gpu[i].x, y - gpu[i].y, z - gpu[i].z) < 1e-3),
    );
  }
});
