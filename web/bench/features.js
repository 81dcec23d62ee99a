// The cases of bench/features, as `./dev bench features` times them. An argument picks rows by name.
import fs from "node:fs";
import { Camera, World } from "../dist/index.js";

const folder = new URL("../../bench/features/", import.meta.url);
const only = process.argv[2] ?? "";

/** Nanoseconds for each particle of a frame: the median of 61, in the best of five laps. */
async function time(body, count) {
  const world = await World.create();
  const instance = world.play(await world.load({ text: `[params]\ncount = ${count}\n${body}` }));
  const camera = Camera.flat([0, 0], 1000, 1);
  const liquid = body.includes('"liquid"');
  let best = Infinity;
  for (let lap = 0; lap < 5; lap++) {
    // Liquid is timed while it splashes.
    world.seek(instance, liquid ? 0.5 : 3);
    const times = Float64Array.from({ length: 61 }, () => {
      const start = performance.now();
      world.advance(1 / 60);
      const live = world.countVisible(camera);
      return (1e6 * (performance.now() - start)) / live;
    });
    best = Math.min(best, times.sort()[30]);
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
