// An effect's time: playing, and scrubbing with its liquid and bodies.
import type { CheckpointId, Liquid, Player } from "../src/index.ts";
import { Bodies, loadPhysics } from "./bodies.ts";

/** Seconds between checkpoints, and how many are kept. */
const STRIDE = 0.5;
const MOST = 60;

let physics: ReturnType<typeof loadPhysics> | undefined;

export class Timeline {
  liquid: Liquid | undefined;
  bodies: Bodies | undefined;
  private readonly player: Player;
  private checkpoints: { time: number; id: CheckpointId }[] = [];
  private makeBodies: (() => Bodies) | undefined;

  constructor(player: Player) {
    this.player = player;
  }

  get time(): number {
    return this.player.world.time(this.player.instance);
  }

  /** Call it whenever the effect has been loaded or reloaded. */
  async renew(): Promise<void> {
    const { world, effect, instance } = this.player;
    this.forget(0);
    const wet = world.info(effect).layers.some((layer) => layer.type === "liquid");
    const liquid = (this.liquid = wet ? world.liquidOf(instance) : undefined);
    const defs = world.previewBodies(effect);
    const b2 = liquid && defs.length > 0 ? await (physics ??= loadPhysics()) : undefined;
    this.makeBodies =
      b2 && liquid && (() => new Bodies(b2, world, liquid, defs, world.colliders(instance)));
    if (this.makeBodies || this.bodies) this.restart();
  }

  restart(): void {
    this.destroy();
    this.forget(0);
    this.player.world.seek(this.player.instance, 0);
    this.bodies = this.makeBodies?.();
  }

  advance(seconds: number): void {
    const { world, instance } = this.player;
    world.advance(seconds);
    this.bodies?.advance(seconds);
    if (!this.liquid || this.bodies || this.time < (this.checkpoints.at(-1)?.time ?? 0) + STRIDE)
      return;
    this.checkpoints.push({ time: this.time, id: world.checkpointCreate(instance) });
    if (this.checkpoints.length <= MOST) return;
    // Thins the older half.
    this.drop((_, i) => i < MOST / 2 && i % 2 === 0);
  }

  seek(time: number): void {
    const { world, instance } = this.player;
    if (!this.liquid) return world.seek(instance, time);
    if (time < this.time) {
      this.forget(time);
      const last = this.checkpoints.at(-1);
      if (last) world.rewind(instance, last.id);
      else this.restart();
    }
    while (time - this.time > 1e-4) this.advance(Math.min(time - this.time, STRIDE));
  }

  destroy(): void {
    this.bodies?.destroy();
    this.bodies = undefined;
  }

  /** Drops the checkpoints after a time. */
  private forget(time: number): void {
    this.drop((checkpoint) => checkpoint.time > time);
  }

  private drop(test: (checkpoint: { time: number }, i: number) => boolean): void {
    const gone = this.checkpoints.filter(test);
    for (const { id } of gone) this.player.world.checkpointDestroy(id);
    this.checkpoints = this.checkpoints.filter((checkpoint) => !gone.includes(checkpoint));
  }
}
