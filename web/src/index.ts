// Virga: real-time particles, liquid and clouds from one small text file.
//
//   const world = await World.create();
//   const fire = world.play(await world.load("fire.toml"));
//   const renderer = world.renderer(gl);
//   world.advance(dt); // each frame
//   renderer.draw(Camera.flat([0, 1], 4, aspect));
import { start as startModule } from "./native.ts";
import { World } from "./world.ts";

export { type ErrorCode, VirgaError } from "./caller.ts";
export { Camera, turn } from "./cameras.ts";
export type { EffectSource } from "./files.ts";
export type * from "./generated/calls.ts";
export type { Link, Liquid } from "./liquid.ts";
export { Player } from "./player.ts";
export type { DrawDef, Renderer, RendererDef } from "./renderer.ts";
export { type PlayDef, World, type WorldDef } from "./world.ts";

/** The CSV of `virga dump`, for an effect's text at one time or several. */
export const dump = World.dump;

/** Call it first only if `virga.wasm` is not beside the script, or `virga-liquid.wasm` beside that. */
export async function start(wasm: string | URL, liquid?: string | URL): Promise<void> {
  await startModule(wasm, liquid);
}
