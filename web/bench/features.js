// The cases of bench/features, as `./dev bench features` times them. An argument picks rows by name.
import fs from "node:fs";
import { Camera, World } from "../dist/index.js";

const folder = new URL("../../bench/features/", import.meta.url);
const only = process.argv[2] ?? "";

/** Nanoseconds of this thread's time, for each particle of a frame: the better of two laps. */
async function time(body, count) {
  const world = await World.create();
  const instance = world.play(await world.load({ text: `[params]\ncount = ${count}\n${body}` }));
  const camera = Camera.flat([0, 0], 1000, 1);
  const liquid = body.includes('"liquid"');
  world.seek(instance, liquid ? 0.5 : 3);
  const frames = liquid ? 1 : Math.ceil(2e4 / count);
  let best = Infinity;
  // The clock moves in the system's ticks. A lap ends just after one, and so the next starts there.
  for (let lap = 0; lap < 3; lap++) {
    let [live, spent] = [0, 0];
    for (const before = process.threadCpuUsage(); spent < 30_000;) {
      for (let frame = 0; frame < frames; frame++) {
        world.advance(1 / 60);
        live += world.countVisible(camera);
      }
      const { user, system } = process.threadCpuUsage(before);
      spent = user + system;
    }
    if (lap > 0) best = Math.min(best, (1000 * spent) / live);
  }
  world.destroy();
  return best;
}

for (const file of fs.readdirSync(folder).sort()) {
  const [start, ...cases] = fs.readFileSync(new URL(file, folder), "utf8").split(/^## /m);
  const [, small, large, drawn] = start.match(/^# sizes: (\d+) (\d+)(, drawn)?/);
  const group = file.replace(".txt", "");
  const features = cases.map((text) => text.match(/^(.*?)(?: \| .*)?\n([^]*)/).slice(1));
  const wanted = ([name]) => `${group}/${name}`.includes(only);
  // Node cannot draw.
  if (drawn || !features.some(wanted)) continue;
  console.log(`\nFeatures, ${group}: ns a frame for each live particle\n`);
  console.log(`| Case | ${small} | ${large} | Of the first |\n|:--|--:|--:|--:|`);
  let first;
  for (const [name, end] of features.filter((feature, i) => i === 0 || wanted(feature))) {
    const ns = [await time(start + end, small), await time(start + end, large)];
    first ??= ns[1];
    const cells = [...ns, ns[1] / first].map((figure) => figure.toFixed(1));
    console.log(`| ${name} | ${cells.join(" | ")}x |`);
  }
}
