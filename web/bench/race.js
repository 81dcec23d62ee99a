// Virga beside liquidfun-wasm and three.quarks, in one process. Each figure is the best of three laps.
import fs from "node:fs";
import { createRequire } from "node:module";
import * as THREE from "three";
import * as quarks from "three.quarks";
import { Camera, World } from "../dist/index.js";

const STEP = 1 / 60;
const require = createRequire(import.meta.url);
const b2 = await require("liquidfun-wasm/dist/umd/Box2D.simd.js")({
  wasmBinary: fs.readFileSync(require.resolve("liquidfun-wasm/dist/umd/Box2D.simd.wasm")),
});

/** Milliseconds of this thread's time for a frame. */
function lap(frame, frames) {
  const before = process.threadCpuUsage();
  for (let i = 0; i < frames; i++) frame();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000 / frames;
}

async function race(label, makers, frames, target) {
  const best = [Infinity, Infinity];
  for (let round = 0; round < 3; round++) {
    for (const [i, make] of makers.entries()) {
      const { frame, end } = await make();
      best[i] = Math.min(best[i], lap(frame, frames));
      end();
    }
  }
  console.log(
    `| ${label} | ${best.map((ms) => ms.toPrecision(3)).join(" | ")} | ${(best[0] / best[1]).toFixed(1)} | ${target} |`,
  );
}

// A column 1.6 m by 2 m collapses in a tank 4 m wide, as in the native benchmark.
const TANK = [
  [0, 0],
  [4, 0],
  [4, 4],
  [0, 4],
];

function liquidFunDam(spacing) {
  const world = new b2.b2World(new b2.b2Vec2(0, -10));
  const ground = world.CreateBody(new b2.b2BodyDef());
  const box = (halfWidth, halfHeight, x, y) => {
    const shape = new b2.b2PolygonShape();
    shape.SetAsBox(halfWidth, halfHeight, new b2.b2Vec2(x, y), 0);
    return shape;
  };
  for (const wall of [
    box(3, 0.5, 2, -0.5),
    box(3, 0.5, 2, 4.5),
    box(0.5, 3, -0.5, 2),
    box(0.5, 3, 4.5, 2),
  ])
    ground.CreateFixture(wall, 0);
  const radius = spacing / 1.5;
  const system = world.CreateParticleSystem(
    Object.assign(new b2.b2ParticleSystemDef(), { radius }),
  );
  system.CreateParticleGroup(
    Object.assign(new b2.b2ParticleGroupDef(), {
      shape: box(0.8, 1, 0.8 + spacing / 2, 1 + spacing / 2),
      flags: b2.b2_waterParticle,
    }),
  );
  const iterations = world.CalculateReasonableParticleIterations(STEP);
  return { frame: () => world.Step(STEP, 8, 3, iterations), end: () => b2.destroy(world) };
}

async function virgaDam(spacing) {
  const world = await World.create({ liquid: true });
  const pool = world.addLiquid("dam", { spacing, sleep: false });
  pool.addSolid({ type: "chain", points: TANK, loop: true });
  pool.fill({ type: "rectangle", center: [0.8, 1], size: [1.6, 2] });
  return { frame: () => (world.advance(STEP), pool.positions()), end: () => world.destroy() };
}

// Both sides simulate, and fill the arrays that they would upload.
function quarksFountain(rate) {
  const { IntervalValue, ConstantValue, Vector3, Vector4 } = quarks;
  const system = new quarks.ParticleSystem({
    duration: 1000,
    worldSpace: true,
    emissionOverTime: new ConstantValue(rate),
    startLife: new IntervalValue(1.5, 2.5),
    startSpeed: new IntervalValue(4, 6),
    startSize: new ConstantValue(0.1),
    startColor: new quarks.ColorRange(new Vector4(0.19, 0.44, 1, 1), new Vector4(0.63, 0.88, 1, 1)),
    shape: new quarks.ConeEmitter({ radius: 0, angle: Math.PI / 9 }),
    material: new THREE.MeshBasicMaterial(),
    behaviors: [
      new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.8)),
      new quarks.ColorOverLife(
        new quarks.Gradient(undefined, [
          [1, 0],
          [0.2, 1],
        ]),
      ),
      new quarks.SizeOverLife(
        new quarks.PiecewiseBezier([[new quarks.Bezier(1, 4 / 3, 5 / 3, 2), 0]]),
      ),
      new quarks.RotationOverLife(new IntervalValue(-Math.PI / 2, Math.PI / 2)),
    ],
  });
  const batches = new quarks.BatchedRenderer();
  new THREE.Scene().add(batches, system.emitter);
  batches.addSystem(system);
  for (let i = 0; i < 30; i++) batches.update(0.1);
  if (Math.abs(system.particleNum / rate - 2) > 0.2)
    throw new Error(`three.quarks has ${system.particleNum} particles`);
  return { frame: () => batches.update(STEP), end: () => system.dispose() };
}

async function virgaFountain(rate) {
  const world = await World.create();
  const instance = world.play(
    await world.load(new URL("../../effects/fountain.toml", import.meta.url)),
  );
  world.set(instance, "flow", rate);
  world.seek(instance, 3);
  const camera = Camera.flat([0, -4], 100, 1);
  return {
    frame: () => (world.advance(STEP), world.countVisible(camera)),
    end: () => world.destroy(),
  };
}

const head = (peer) =>
  console.log(
    `\n| Particles | ${peer}, ms | Virga, ms | Times as fast | Target |\n|--:|--:|--:|--:|--:|`,
  );
head("liquidfun-wasm");
for (const [count, target] of [
  [2000, 4],
  [10_000, 8],
  [50_000, 8],
]) {
  const spacing = Math.sqrt(3.2 / count);
  await race(
    count,
    [() => liquidFunDam(spacing), () => virgaDam(spacing)],
    count > 10_000 ? 45 : 120,
    target,
  );
}
head("three.quarks");
for (const count of [1000, 10_000, 100_000]) {
  await race(
    count,
    [() => quarksFountain(count / 2), () => virgaFountain(count / 2)],
    2e6 / count,
    5,
  );
}
