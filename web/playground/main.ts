// The playground's page. Text from a link goes only into the editor, and into `textContent`.
import { Player, VirgaError } from "../src/index.ts";
import { Editor } from "./editor.ts";
import { drawOverlay } from "./overlay.ts";
import { showParams } from "./params.ts";
import { pack, unpack } from "./share.ts";
import { Timeline } from "./timeline.ts";
import { hintFor, Touch, type Toy } from "./touch.ts";

function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const [stage, status, pause] = [byId("stage"), byId("status"), byId("pause")];
const slider = byId<HTMLInputElement>("time");
const gallery = byId<HTMLDialogElement>("gallery");
const names = (await (await fetch("gallery.json")).json()) as string[];
const values = new Map<string, number[]>();
const editor = new Editor(byId("text"), () => {
  queue(edited);
});
const touch = new Touch(stage, () => toy);
let toy: Toy | undefined;
let name = "";
let loaded: string | undefined;
let work = Promise.resolve();

function report(error?: unknown): void {
  status.className = "error";
  status.textContent = error instanceof Error ? error.message : "";
  const here = error instanceof VirgaError && error.file === `${name}.toml`;
  editor.mark(here ? error.line : 0, here ? error.cause : "");
}

/** One at a time, since each waits for files. */
function queue(task: () => Promise<void>): void {
  work = work.then(task).catch(report);
}

/** An effect may name the gallery's files, and nothing else. */
async function read(path: string): Promise<Uint8Array> {
  const response = /^\w[\w-]*\.\w+$/.test(path) ? await fetch(`effects/${path}`) : undefined;
  if (!response?.ok) throw new Error("only the gallery's files are here");
  return new Uint8Array(await response.arrayBuffer());
}

function showFrame({ player, timeline }: Toy): void {
  drawOverlay(byId("overlay"), player, timeline.bodies?.solids ?? []);
  const span = player.world.info(player.effect).duration || 10;
  slider.max = String(
    span * Math.max(1, Math.ceil(timeline.time / span), Math.round(Number(slider.max) / span)),
  );
  slider.valueAsNumber = timeline.time;
  byId("clock").textContent = `${timeline.time.toFixed(1)} s`;
  pause.ariaPressed = String(player.playing);
}

async function startPlayer(text: string): Promise<Toy> {
  const player = await Player.create(stage, { text, url: `effects/${name}.toml`, read });
  const made: Toy = { player, timeline: new Timeline(player), cover: null };
  player.onError = report;
  player.onDraw = () => {
    showFrame(made);
  };
  player.advance = (seconds) => {
    if (player.world.finished(player.instance)) made.timeline.restart();
    touch.pour();
    made.timeline.advance(seconds);
  };
  player.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!player.playing) player.world.seek(player.instance, player.framing.time);
  return made;
}

async function load(): Promise<void> {
  const { text } = editor;
  if (text === loaded) return;
  const previewOf = (source = ""): string | undefined =>
    /^\[preview\][^]*?(?=^\[)/m.exec(source)?.[0];
  const before = loaded;
  loaded = text;
  if (toy) {
    await toy.player.world.reload(toy.player.effect, text);
    if (previewOf(text) !== previewOf(before)) await toy.player.reframe();
    toy.player.renderer.prepare();
  }
  const { player, timeline } = (toy ??= await startPlayer(text));
  await timeline.renew();
  const { world, effect, instance } = player;
  const { params, layers } = world.info(effect);
  showParams(byId("params"), params, values, (param, value) => {
    queue(() => {
      world.set(instance, param, value);
      player.redraw();
      return Promise.resolve();
    });
  });
  const cloudy = layers.some((layer) => layer.type === "clouds");
  toy.cover = cloudy ? document.querySelector("#params [name=cover], #params [name=amount]") : null;
  byId("hint").textContent = hintFor(toy);
  report();
  player.redraw();
}

/** The address always holds the text, so a reload or the back button loses nothing. */
async function edited(): Promise<void> {
  const address = `#${new URLSearchParams({ effect: name, text: await pack(editor.text) })}`;
  if (address !== location.hash) history.replaceState(null, "", address);
  await load();
}

async function open(): Promise<void> {
  const given = new URLSearchParams(location.hash.slice(1));
  name = names.find((known) => known === (given.get("effect") ?? "campfire")) ?? "effect";
  const packed = given.get("text");
  const text =
    packed !== null ? await unpack(packed) : new TextDecoder().decode(await read(`${name}.toml`));
  toy?.timeline.destroy();
  toy?.player.destroy();
  toy = loaded = undefined;
  values.clear();
  slider.max = "0";
  byId("name").textContent = `${name}.toml`;
  editor.open(text);
  await load();
}

for (const effect of names) {
  const button = document.createElement("button");
  const picture = Object.assign(new Image(), {
    src: `pictures/${effect}.jpg`,
    alt: "",
    loading: "lazy",
  });
  button.append(picture, effect);
  button.onclick = () => (location.hash = `effect=${effect}`);
  gallery.firstElementChild?.append(button);
}
byId("choose").onclick = () => {
  gallery.showModal();
};
gallery.onclick = () => {
  gallery.close();
};
pause.onclick = () => toy && (toy.player.playing = !toy.player.playing);
byId("restart").onclick = () => {
  toy?.timeline.restart();
  toy?.player.redraw();
};
slider.oninput = () => {
  if (!toy) return;
  toy.player.playing = false;
  toy.timeline.seek(slider.valueAsNumber);
};
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.toml` }).click();
  URL.revokeObjectURL(href);
};
byId("share").onclick = () => {
  queue(async () => {
    await edited();
    await navigator.clipboard.writeText(location.href);
    status.className = "";
    status.textContent = "The link is on the clipboard.";
  });
};
addEventListener("hashchange", () => {
  queue(open);
});
queue(open);
