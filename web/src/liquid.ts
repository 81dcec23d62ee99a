import { LinkCalls, LiquidCalls } from "./generated/calls.ts";
import type { World } from "./world.ts";

/** A 2D liquid. Arrays of places and velocities run x, y, x, y. */
export class Liquid extends LiquidCalls {
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    super();
    this.world = world;
    this.id = id;
  }
}

/** Joins a liquid to the page's physics engine: `push` its bodies, step the liquid, and `pull`. */
export class Link extends LinkCalls {
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    super();
    this.world = world;
    this.id = id;
  }
}
