import { type EffectSource, fetchSource, type Files, withFiles } from "./files.ts";
import * as calls from "./generated/calls.ts";
import { Link, Liquid } from "./liquid.ts";
import type { Memory } from "./memory.ts";
import { start, startLiquid } from "./native.ts";
import { Renderer, type RendererDef } from "./renderer.ts";

export type WorldDef = Omit<calls.WorldDefLike, "threads"> & {
  /** Fetches the liquid's code now. Otherwise the first effect with liquid does. */
  liquid?: boolean;
};

export type PlayDef = calls.TransformLike & Omit<calls.PlayDefLike, "place" | "hasSeed">;

/** Holds effects and their playing instances. It needs no canvas. */
export class World extends calls.WorldCalls {
  /** @internal */
  readonly world = this;
  /** @internal */
  readonly id = 0;
  /** @internal */
  readonly memory: Memory;
  /** @internal */
  pointer: number;
  /** @internal */
  readonly renderers = new Set<Renderer>();
  private readonly sources = new Map<calls.EffectId, { source: EffectSource; files: Files }>();

  private constructor(memory: Memory, def: WorldDef) {
    super();
    this.memory = memory;
    memory.reset();
    const at = memory.take(256);
    memory.c._virga_default_world_def(at);
    calls.putWorldDef(memory, at, def);
    this.pointer = memory.c._virga_world_create(at);
    memory.sync();
  }

  static async create(def: WorldDef = {}): Promise<World> {
    if (def.liquid) await startLiquid();
    return new World(await start(), def);
  }

  /** Frees it and its renderers. Later calls throw. */
  destroy(): void {
    for (const renderer of this.renderers) renderer.destroy();
    const m = this.begin();
    m.c._virga_world_destroy(
      m.one(this.pointer, 4, (at, pointer) => {
        m.setU32(at, pointer);
      }),
    );
    this.pointer = 0;
    this.sources.clear();
  }

  /** Takes an address, or the text itself. The files that it names are fetched. */
  async load(from: string | URL | EffectSource): Promise<calls.EffectId> {
    const source = typeof from === "string" || from instanceof URL ? await fetchSource(from) : from;
    const files: Files = new Map();
    const effect = await withFiles(
      this.memory.c,
      source,
      (given) => this.loadSourceRaw(given),
      files,
    );
    this.sources.set(effect, { source, files });
    return effect;
  }

  /** Swaps new text into the effect's live instances. After an error the old effect plays on. */
  async reload(effect: calls.EffectId, text: string): Promise<void> {
    const known = this.known(effect);
    const source = { ...known.source, text };
    await withFiles(
      this.memory.c,
      source,
      (given) => {
        this.reloadRaw(effect, given);
      },
      known.files,
    );
    known.source = source;
  }

  unload(effect: calls.EffectId): void {
    this.unloadRaw(effect);
    this.sources.delete(effect);
  }

  /** How the tools would show it: by its `[preview]`, or else by where its particles go. */
  framing(effect: calls.EffectId, aspect: number): Promise<calls.Framing> {
    const { source, files } = this.known(effect);
    return withFiles(this.memory.c, source, (given) => this.findFramingRaw(given, aspect), files);
  }

  play(effect: calls.EffectId, def: PlayDef = {}): calls.InstanceId {
    return this.playRaw(effect, { ...def, place: def, hasSeed: def.seed !== undefined });
  }

  /** Changes a param. No live particle jumps. */
  set(instance: calls.InstanceId, param: string, value: number | ArrayLike<number>): void {
    this.setRaw(instance, param, typeof value === "number" ? [value] : value);
  }

  /** True for an instance that is gone. */
  finished(instance: calls.InstanceId): boolean {
    const m = this.begin();
    return m.c._virga_finished(this.pointer, m.id(instance)) !== 0;
  }

  /** Draws this world with a context, which the page may go on using. */
  renderer(gl: WebGL2RenderingContext, def: RendererDef = {}): Renderer {
    return new Renderer(this, gl, () =>
      this.attachRaw(def.backend ?? "auto", def.restoreState === false),
    );
  }

  /** The CSV of `virga dump`. */
  static async dump(
    this: void,
    effect: string | EffectSource,
    time: number | readonly number[],
  ): Promise<string> {
    const world = await World.create({ liquid: true });
    const source = typeof effect === "string" ? { text: effect } : effect;
    try {
      return await withFiles(world.memory.c, source, (given) =>
        world.dumpRaw(given, [time].flat()),
      );
    } finally {
      world.destroy();
    }
  }

  /** @internal */
  wrapLiquid(id: number): Liquid {
    return new Liquid(this, id);
  }

  /** @internal */
  wrapLink(id: number): Link {
    return new Link(this, id);
  }

  private known(effect: calls.EffectId): { source: EffectSource; files: Files } {
    this.info(effect); // It throws for a stale id.
    return this.sources.get(effect) as { source: EffectSource; files: Files };
  }
}
