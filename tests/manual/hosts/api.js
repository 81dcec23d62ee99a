const canvas = document.createElement("canvas");
const dt = 1 / 60;
const aspect = 1;
// SNIPPET web.md: world.renderer(
