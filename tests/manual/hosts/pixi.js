import * as PIXI from "pixi.js";
import { World } from "virga";

const app = new PIXI.Application();
// SNIPPET web.md: virga/pixi
// SNIPPET baking.md: AnimatedSprite
