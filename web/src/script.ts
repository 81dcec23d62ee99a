// For a plain script tag: the global `Virga`, and the element.
export * from "./element.ts";
export * from "./index.ts";
