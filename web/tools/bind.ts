// Writes src/generated/: a method for each call of the C API, and the list of those to export.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Call, Headers } from "./headers.ts";
import { camel, type Code, owners, pascal, Types } from "./types.ts";

/** These have no use on a page. */
const left =
  /^(import|load$|reload_changed|.*build(er_.*)?$(?<!liquid_build)|default_builder_def|pass.*|draw_list|evaluate|batch_texture|renderer_create|set_attribute|set_number|liquid_set_hooks|at$)/;
/** These have a method in src/ that is easier to use. The generated one ends in "Raw". */
const wrapped =
  /^(load_source|reload|unload|play|set|draw|prepare|prepare_for|context_lost|find_framing|dump|attach|renderer_destroy)$/;

/** These are in the module's second piece. */
const second = /^_virga_(liquid_(?!of$).*|link_.*|(add|remove)_liquid|mass_of|dump)$/;

const files = ["base", "world", "liquid", "solids", "draw"].map(
  (part) => `../../include/virga/c/${part}.h`,
);
const headers = new Headers(
  [...files, "../native/web.h"]
    .map((file) => readFileSync(new URL(file, import.meta.url), "utf8"))
    .join(""),
);
const calls = headers.calls.filter((call) => !left.test(call.name));
const types = new Types(headers);
const methods = new Map<string, string[]>(["virga_world", ...owners].map((owner) => [owner, []]));

function method(call: Call): void {
  const second = call.parameters[1];
  const owner =
    second?.pointers === 0 && owners.includes(second.type) ? second.type : "virga_world";
  const taken: string[] = [];
  const slots: string[] = [];
  const results: (Code & { name: string })[] = [];
  const passed = call.parameters.flatMap((item, i): string[] => {
    const name = camel(item.name);
    if (i === 0) return ["this.world.pointer"];
    if (i === 1 && item.type === owner) return ["m.id(this.id)"];
    if (item.pointers === 2 || (item.pointers === 1 && !item.constant)) {
      const at = `${name}At`;
      slots.push(`const ${at} = m.take(${Math.max(headers.sizeOf(item.type), 8)});`);
      const hash = { type: "bigint", code: `m.getU64(${at})` };
      const direct = item.name === "hash" ? hash : types.get(item.type, at);
      results.push({
        name,
        ...(item.pointers === 2 ? types.follow(item, at, `${at} + 4`) : direct),
      });
      return item.counter ? [at, `${at} + 4`] : [at];
    }
    const byAddress = item.pointers > 0 || headers.structs.has(item.type);
    const given: Code & { count?: string } = byAddress
      ? types.copy(item, name)
      : types.lower(item.type, name);
    const optional =
      (item.pointers > 0 &&
        !item.counter &&
        /^(def|which|layer|substance|mask|particles)$/.test(item.name)) ||
      item.name === "except";
    taken.push(`${name}${optional ? "?" : ""}: ${given.type}`);
    const code = optional
      ? `${name} === undefined ? ${item.name === "except" ? "0n" : "0"} : ${given.code}`
      : given.code;
    return item.counter ? [code, given.count ?? ""] : [code];
  });
  // Only the last parameters can be left out.
  const last = taken.findLastIndex((text) => !text.includes("?:"));
  const list = taken.map((text, i) =>
    i < last ? text.replace(/\?: (.*)/, ": $1 | undefined") : text,
  );
  const [only] = results;
  const record = (part: "type" | "code"): string =>
    `{ ${results.map((it) => `${it.name}: ${it[part]}`).join(", ")} }`;
  const result = results.length > 1 ? { type: record("type"), code: record("code") } : only;
  const short = camel(call.name.replace(new RegExp(`^${owner.slice(6)}_`), ""));
  methods.get(owner)
    ?.push(`  ${wrapped.test(call.name) ? `protected ${short}Raw` : short}(${list.join(", ")}): ${result?.type ?? "void"} {
    const m = this.begin();
    ${slots.join(" ")}
    this.end(m.c._virga_${call.name}(${passed.join(", ")}));${result ? `\n    return ${result.code};` : ""}
  }`);
}

for (const call of calls) {
  if (call.returns === "virga_status" && call.parameters[0]?.pointers === 1) method(call);
}
for (const type of ["virga_world_def", "virga_framing", "virga_vec2", "virga_vec3"])
  types.put(type, "", "");
for (const type of ["virga_camera", "virga_quat"]) types.get(type, "");

const exported = [...calls.map((call) => `_virga_${call.name}`), "_malloc", "_free"];
const classes = [...methods].map(
  ([owner, list]) =>
    `export abstract class ${pascal(owner)}Calls extends ${owners.includes(owner) ? "Held" : "Caller"} {\n${list.join("\n\n")}\n}`,
);
const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries({
  "whole.json": JSON.stringify(exported),
  "first.json": JSON.stringify(exported.filter((name) => !second.test(name))),
  "calls.ts": `// Written by tools/bind.ts.
import { Caller, Held } from "../caller.ts";
import { bitsOf, nameOf, namesOf, numberOf } from "../enums.ts";
import type { Link, Liquid } from "../liquid.ts";
import type { Memory } from "../memory.ts";

export type Export = ${exported.map((name) => `"${name}"`).join(" | ")};

${[...types.declared.values(), ...classes].join("\n\n")}
`,
})) {
  // An unchanged list must not make the module be linked again.
  const file = new URL(name, folder);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}
