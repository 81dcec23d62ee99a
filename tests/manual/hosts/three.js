import { Scene } from "three";
import { World } from "virga";

const scene = new Scene();
const world = await World.create();
// SNIPPET web.md: virga/three
