import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { gallery, install, root } from "./support.js";

const folder = install({
  "user.js": 'export * from "virga"; import "virga/element";',
  "user.ts": `import { Camera, World, type InstanceId } from "virga";
    import "virga/element";
    const world = await World.create({ units: 100 });
    const fire: InstanceId = world.play(await world.load("fire.toml"), { position: [1, 2] });
    const amount: number = world.liquidOf(fire).probe({ x: 0, y: 1 }).amount;
    document.querySelector("virga-effect")?.player?.renderer.draw(Camera.flat([0, amount], 4, 1));
    // @ts-expect-error An instance is not an effect.
    world.play(fire);`,
});
const { World, VirgaError, dump, turn } = await import(`${folder}/user.js`);

const thrown =
  '[params]\nlift = [0, 1]\n[[cue]]\ntime = 0.25\nname = "bäng"\n[[layer]]\ntype = "particles"\n' +
  'bursts = [{ count = 1 }]\nlife = 9\ndirection = [1, 0]\nspeed = 2\n[[layer.affector]]\ntype = "force"\nacceleration = "lift"';

for (const name of gallery) {
  const url = `${folder}/effects/${name}.toml`;
  const text = fs.readFileSync(url, "utf8");
  if (/^(\[\[preview\.body|body = )/m.test(text)) {
    test(`dump refuses ${name}, which has bodies`, () => assert.rejects(dump(text, 1), /Box2D/));
    continue;
  }
  test(`dump of ${name} is the native one, to the bit`, async () => {
    const native = execFileSync(`${root}/build/bin/virga`, ["dump", url, "--time", "0.21,0.6"], {
      maxBuffer: 1 << 28,
    });
    assert.ok((await dump({ text, url }, [0.21, 0.6])) === native.toString());
  });
}

test("a particle flies as s = vt + at²/2 says", async () => {
  const world = await World.create();
  const it = world.play(await world.load({ text: thrown }), {
    position: [1, 0, 5],
    rotation: turn(90),
    seed: 7,
  });
  world.set(it, "lift", [4, 0]);
  world.advance(0.5);
  assert.deepEqual(
    world.events().map(({ kind, name, time, instance }) => [kind, name, time, instance]),
    [["cue", "bäng", 0.25, it]],
  );
  for (const time of [0.5, 3]) {
    const [{ position }] = world.read(it);
    assert.ok(
      Math.hypot(position.x - 1 - 2 * time * time, position.y - 2 * time, position.z - 5) < 1e-4,
    );
    world.seek(it, 3);
  }
});

test("errors carry their file, line and cause", async () => {
  const world = await World.create();
  const text = '\uFEFF[[layer]]\r\ntype = "particles"\r\nrat = 3';
  await assert.rejects(world.load({ text, url: "fx/my fire.toml" }), (error) => {
    assert.ok(error instanceof VirgaError);
    assert.deepEqual([error.code, error.file, error.line], ["bad_file", "my fire.toml", 3]);
    return /'rate'/.test(error.cause);
  });
  await assert.rejects(world.load("nowhere.toml"), { code: "bad_file", file: "nowhere.toml" });
  await assert.rejects(dump('[[layer]]\ntype = "particles"\ntexture = "gone.png"', 1), {
    line: 3,
    message: /gone\.png.*ENOENT/,
  });
  const effect = await world.load({ text: thrown });
  const it = world.play(effect);
  await assert.rejects(world.reload(effect, text), { line: 3 });
  assert.throws(() => world.move(it, { position: [NaN, 0] }), { code: "invalid" });
  assert.throws(() => world.advance(-0.25), { message: /1000000000, but is -0\.25$/ });
  assert.equal(world.read(it).length, 1);
  world.remove(it);
  assert.throws(() => world.stop(it), { code: "stale" });
  world.destroy();
  assert.throws(() => world.advance(1), { code: "stale" });
});

test("the liquid's code is fetched only for an effect that has liquid", () => {
  const script = `
    import fs from "node:fs/promises";
    import { World } from "virga";
    const read = fs.readFile, files = [];
    fs.readFile = (url) => (files.push(url.pathname.split("/").at(-1)), read(url));
    const world = await World.create();
    const play = async (text) => {
      const effect = await world.load({ text });
      const instance = world.play(effect);
      await world.framing(effect, 1);
      world.advance(0.5);
      console.log(world.read(instance).length > 0, files.join());
    };
    await play(\`[[collider]]\nshape = { type = "plane" }\n[[layer]]\ntype = "particles"\nrate = 9\`);
    try { world.addLiquid("pool"); } catch (error) { console.log(error.message); }
    await play(\`[[layer]]\ntype = "liquid"\n[[layer.fill]]\nshape = { type = "circle" }\`);`;
  const said = execFileSync("node", ["--input-type=module", "-e", script], { cwd: folder });
  assert.deepEqual(said.toString().trim().split("\n"), [
    "true virga.wasm",
    "this call needs the liquid's code: use World.create({ liquid: true })",
    "true virga.wasm,virga-liquid.wasm",
  ]);
});

test("water fills its tank's width, and a collider moves it", async () => {
  const world = await World.create({ liquid: true });
  const pool = world.addLiquid("pool", { spacing: 0.05 });
  pool.addSolid({
    type: "chain",
    points: [
      [0, 3],
      [0, 0],
      [2, 0],
      [2, 3],
    ],
  });
  assert.equal(
    pool.fill(
      { type: "rectangle", center: [0.5, 0.5], size: [1, 1] },
      { stuff: { substance: "oil" } },
    ).count,
    400,
  );
  world.advance(8);
  assert.ok(Math.abs(pool.measure().center.y - 0.25) < 0.02);
  assert.equal(pool.probe([1, 0.2]).substance, "oil");
  assert.equal(pool.measure({ except: ["oil"] }).count, 0);
  const piston = pool.addBody({ motion: { pose: { position: [2.1, 0] }, velocity: [-0.275, 0] } });
  pool.addSolid({ type: "rectangle", center: [0, 1], size: [0.2, 4] }, { body: piston });
  const [saved, hash] = [pool.save(), pool.hash()];
  world.advance(4);
  assert.ok(Math.max(...pool.positions().filter((_, i) => i % 2 === 0)) < 0.95);
  pool.restore(saved);
  assert.equal(pool.hash(), hash);
  assert.throws(() => pool.fill({ type: "blob" }), /"blob" is none of circle/);
});

test("the types serve a strict project", () => {
  const options = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"];
  assert.equal(execFileSync("tsc", [...options, "user.ts"], { cwd: folder, encoding: "utf8" }), "");
});
