// A world as an object of a three.js scene:
//
//   scene.add(new VirgaObject(world));
//   world.advance(dt); // each frame
import {
  BufferGeometry,
  type Camera,
  LessEqualDepth,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type WebGLRenderer,
} from "three";
import type { DrawDef, Renderer } from "./renderer.ts";
import type { World } from "./world.ts";

/** It is drawn among the transparent objects, through its own transform, and hidden by solid ones. */
export class VirgaObject extends Mesh<BufferGeometry, MeshBasicMaterial> {
  readonly world: World;
  /** What it draws of the world, and the scene's depth for soft edges. */
  def: DrawDef;
  private readonly renderers = new Map<WebGLRenderer, Renderer>();
  private readonly view = new Matrix4();

  constructor(world: World, def: DrawDef = {}) {
    // Only a mesh is told when its turn has come. This one has nothing to draw.
    super(new BufferGeometry(), new MeshBasicMaterial({ transparent: true, depthWrite: false }));
    this.frustumCulled = false;
    this.world = world;
    this.def = def;
  }

  /** Compiles what the loaded effects need, so that no later frame has to. */
  compile(host: WebGLRenderer): Promise<void> {
    return this.rendererFor(host).compile();
  }

  override onBeforeRender(host: WebGLRenderer, _scene: unknown, camera: Camera): void {
    host.state.buffers.depth.setTest(this.material.depthTest);
    host.state.buffers.depth.setFunc(LessEqualDepth);
    this.view.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    this.rendererFor(host).draw(
      { view: this.view.elements, projection: camera.projectionMatrix.elements },
      this.def,
    );
  }

  /** Frees what it has on the GPU. The world is left as it is. */
  override dispose(): void {
    for (const renderer of this.renderers.values()) renderer.destroy();
    this.renderers.clear();
    this.geometry.dispose();
    this.material.dispose();
  }

  private rendererFor(host: WebGLRenderer): Renderer {
    const renderer =
      this.renderers.get(host) ?? this.world.renderer(host.getContext() as WebGL2RenderingContext);
    this.renderers.set(host, renderer);
    return renderer;
  }
}
