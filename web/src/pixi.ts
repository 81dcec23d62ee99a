// A world as a container on a PixiJS 8 stage:
//
//   const world = await World.create({ units: 100, yDown: true });
//   app.stage.addChild(new VirgaContainer(world));
//   app.ticker.add((ticker) => world.advance(ticker.deltaMS / 1000));
import { type DestroyOptions, Matrix, RenderContainer, type Renderer as Host } from "pixi.js";
import { Camera } from "./cameras.ts";
import type { DrawDef, Renderer } from "./renderer.ts";
import type { World } from "./world.ts";

/** `depth` is what z is multiplied by. */
function columns({ a, b, c, d, tx, ty }: Matrix, depth: number): number[] {
  return [a, b, 0, 0, c, d, 0, 0, 0, 0, depth, 0, tx, ty, 0, 1];
}

/** It is drawn in its place among its siblings, through its own transform. */
export class VirgaContainer extends RenderContainer {
  readonly world: World;
  /** What it draws of the world. */
  def: DrawDef;
  private readonly renderers = new Map<Host, Renderer>();
  private readonly view = new Matrix();

  constructor(world: World, def: DrawDef = {}) {
    super({});
    this.world = world;
    this.def = def;
  }

  /** Compiles what the loaded effects need, so that no later frame has to. */
  compile(host: Host): Promise<void> {
    return this.rendererFor(host).compile();
  }

  override render(host: Host): void {
    const { projectionMatrix, worldTransformMatrix } = host.globalUniforms.globalUniformData;
    this.view.appendFrom(this.groupTransform, worldTransformMatrix);
    const depth = Camera.pixels(host.width, host.height).projection[10] ?? 0;
    this.rendererFor(host).draw(
      { view: columns(this.view, 1), projection: columns(projectionMatrix, depth) },
      this.def,
    );
  }

  /** The world is left as it is. */
  override destroy(options?: DestroyOptions): void {
    for (const renderer of this.renderers.values()) renderer.destroy();
    this.renderers.clear();
    super.destroy(options);
  }

  private rendererFor(host: Host): Renderer {
    if (!("gl" in host))
      throw new Error('Virga needs PixiJS to use WebGL: init({ preference: "webgl" })');
    const renderer = this.renderers.get(host) ?? this.world.renderer(host.gl);
    this.renderers.set(host, renderer);
    return renderer;
  }
}
