// Each page is built by Vite. It draws its own things before, behind and after Virga's square.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "vite";
import { install, launch, look, serve, square, visit } from "./support.js";

const page = (
  script,
) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module">
import { World } from "virga";
const load = async (world, def) => world.play(await world.load({ text: ${JSON.stringify(square("#00ff00"))} }), def);
${script}
</script>`;

const folder = install({
  "three.html": page(`
    import * as THREE from "three";
    import { VirgaObject } from "virga/three";
    async function main() {
      const host = new THREE.WebGLRenderer();
      host.setSize(320, 240);
      document.body.append(host.domElement);
      const scene = new THREE.Scene();
      const card = (bytes, x, z, options) => {
        const map = new THREE.DataTexture(new Uint8Array(bytes), 1, 1);
        map.needsUpdate = true;
        const mesh = new THREE.Mesh(new THREE.PlaneGeometry(1, 1), new THREE.MeshBasicMaterial({ map, ...options }));
        mesh.position.set(x, 0, z);
        scene.add(mesh);
      };
      card([255, 0, 0, 255], -1, 0.5);
      card([0, 0, 255, 255], 1, -0.5, { transparent: true });
      card([255, 0, 0, 255], 0, 1, { transparent: true, blending: THREE.AdditiveBlending });
      const world = await World.create();
      await load(world, { position: [0, -3] });
      const object = new VirgaObject(world);
      object.position.y = 3;
      scene.add(object);
      const camera = new THREE.OrthographicCamera(-2, 2, 1.5, -1.5, 0.1, 10);
      camera.position.z = 5;
      window.draw = (shown) => { object.visible = shown; host.render(scene, camera); host.render(scene, camera); };
    }
    main();`),
  "pixi.html": page(`
    import { Application, Sprite, Texture } from "pixi.js";
    import { VirgaContainer } from "virga/pixi";
    async function main() {
      const app = new Application();
      await app.init({ width: 320, height: 240, preference: "webgl", autoStart: false });
      document.body.append(app.canvas);
      const card = (tint, x, blendMode) => new Sprite({ texture: Texture.WHITE, width: 80, height: 80, tint, x, y: 80, blendMode });
      const world = await World.create({ units: 40, yDown: true });
      await load(world, { position: [10, 60] });
      const container = new VirgaContainer(world);
      container.position.x = 140;
      container.scale.set(2);
      app.stage.addChild(card(0x0000ff, 200, "normal"), container, card(0xff0000, 40, "normal"), card(0xff0000, 120, "add"));
      window.draw = (shown) => { container.visible = shown; app.render(); app.render(); };
    }
    main();`),
});
await build({
  configFile: false,
  logLevel: "error",
  root: folder,
  build: {
    minify: false,
    rollupOptions: { input: [`${folder}/three.html`, `${folder}/pixi.html`] },
  },
});
const address = await serve(`${folder}/dist`);
const browser = await launch();

for (const host of ["three", "pixi"]) {
  test(`${host} draws as it did, with Virga in its place`, async (t) => {
    const it = await visit(t, browser, `${address}${host}.html`);
    await it.waitForFunction(() => window.draw);
    const row = async (shown) => {
      await it.evaluate((flag) => draw(flag), shown);
      const at = await look(it);
      return [...[0.18, 0.32, 0.5, 0.68, 0.82].map((x) => at(x, 0.5)), at(0.5, 0.2), at(0.5, 0.1)];
    };
    const [none, red, green, blue, yellow] = [
      [0, 0, 0],
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [255, 255, 0],
    ];
    assert.deepEqual(await row(true), [red, red, yellow, green, blue, green, none]);
    assert.deepEqual(await row(false), [red, red, red, blue, blue, none, none]);
  });
}
