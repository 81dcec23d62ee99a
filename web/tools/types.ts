// Writes the TypeScript that carries each C type into and out of the module's memory, `m`.
import { type Headers, type Item, primitives } from "./headers.ts";

/** Handles that are objects with methods. The others are numbers. */
export const owners = ["virga_liquid", "virga_link", "virga_renderer"];
const vectors = ["virga_vec2", "virga_vec3", "virga_quat", "virga_color"];
const fallbacks: Record<string, string> = {
  "virga_transform.rotation": "[]",
  "virga_transform.scale": "1",
  "virga_quat.w": "1",
  "virga_color.a": "1",
};

export function camel(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascal(type: string): string {
  return camel(type.replace(/^virga/, "")).replace(/^(Event|Selection|Image|Error)$/, "Virga$1");
}

/** A TypeScript type, and the code that reads or writes a value of it. */
export interface Code {
  type: string;
  code: string;
}

export class Types {
  /** Declarations of what has been used so far. */
  readonly declared = new Map<string, string>();
  private readonly headers: Headers;

  constructor(headers: Headers) {
    this.headers = headers;
  }

  /** A value as a number for the module. Not for a struct. */
  lower(type: string, value: string): Code {
    if (type === "virga_substances") {
      const names = this.enumeration("virga_substance_id");
      return { type: "readonly SubstanceId[]", code: `bitsOf(${names}, ${value})` };
    }
    if (this.headers.enums.has(type)) {
      return { type: pascal(type), code: `numberOf(${this.enumeration(type)}, ${value})` };
    }
    if (type === "uint64_t") return { type: "number | bigint", code: `BigInt(${value})` };
    return type === "bool"
      ? { type: "boolean", code: `+${value}` }
      : { type: "number", code: value };
  }

  /** A statement that writes a value at an address. */
  put(type: string, at: string, value: string): Code {
    if (this.isHandle(type)) {
      const id = owners.includes(type) ? `${value}.id` : value;
      return { type: this.handle(type), code: `m.setId(${at}, ${id})` };
    }
    if (this.headers.structs.has(type)) {
      return { type: this.writer(type), code: `put${pascal(type)}(m, ${at}, ${value})` };
    }
    const lowered = this.lower(type, value);
    return { type: lowered.type, code: `m.set${this.access(type)}(${at}, ${lowered.code})` };
  }

  /** The address of a copy of a value, for an item that is a pointer or is passed as one. */
  copy(item: Item, value: string): Code & { count?: string } {
    const { type } = item;
    if (type === "char" && !item.counter) return { type: "string", code: `m.text(${value})` };
    const array = primitives[type]?.array;
    const count = `${value}.length`;
    if (array && (item.counter || type === "uint8_t")) {
      const all = type === "uint64_t" ? `Array.from(${value}, BigInt)` : value;
      const element = this.lower(type, "").type;
      return { type: `ArrayLike<${element}>`, code: `m.numbers(${array}, ${all})`, count };
    }
    const size = this.headers.sizeOf(type);
    const { type: one, code } = this.put(type, "at", "v");
    const put = `(at, v) => { ${code}; }`;
    if (item.counter)
      return { type: `readonly ${one}[]`, code: `m.list(${value}, ${size}, ${put})`, count };
    const defaults = `virga_default_${type.slice(6)}`;
    const start = this.headers.calls.some((call) => `virga_${call.name}` === defaults)
      ? `(at, v) => { m.c._${defaults}(at); ${code}; }`
      : put;
    return { type: one, code: `m.one(${value}, ${size}, ${start})` };
  }

  /** The value at an address. */
  get(type: string, at: string): Code {
    if (this.isHandle(type)) {
      // A renderer makes its own object, with its context.
      if (type === "virga_renderer") return { type: "number", code: `m.getId(${at})` };
      const name = this.handle(type);
      const id = `m.getId(${at})`;
      return {
        type: name,
        code: owners.includes(type) ? `m.owner.wrap${name}(${id})` : `(${id} as ${name})`,
      };
    }
    if (this.headers.structs.has(type))
      return { type: this.reader(type), code: `get${pascal(type)}(m, ${at})` };
    const raw = `m.get${this.access(type)}(${at})`;
    if (type === "virga_substances") {
      return {
        type: "SubstanceId[]",
        code: `namesOf(${this.enumeration("virga_substance_id")}, ${raw})`,
      };
    }
    if (this.headers.enums.has(type)) {
      return {
        type: pascal(type),
        code: `(nameOf(${this.enumeration(type)}, ${raw}) as ${pascal(type)})`,
      };
    }
    if (type === "bool") return { type: "boolean", code: `${raw} !== 0` };
    return { type: "number", code: type === "uint64_t" ? `Number(${raw})` : raw };
  }

  /** What the pointer at an address points to. `countAt` is the address of its counter. */
  follow(item: Item, at: string, countAt: string): Code {
    const { type } = item;
    const [first, count] = [`m.getU32(${at})`, `m.getU32(${countAt})`];
    if (type === "char" && !item.counter) return { type: "string", code: `m.getText(${first})` };
    const one = this.get(type, "at");
    if (!item.counter)
      return { type: `${one.type} | undefined`, code: `m.optional(${first}, (at) => ${one.code})` };
    const flat = type === "virga_vec2";
    const array = primitives[flat ? "float" : (this.headers.aliases.get(type) ?? type)]?.array;
    if (array)
      return {
        type: array,
        code: `m.getNumbers(${array}, ${first}, ${flat ? "2 * " : ""}${count})`,
      };
    const size = this.headers.sizeOf(type);
    return {
      type: `${one.type}[]`,
      code: `m.getList(${first}, ${count}, ${size}, (at) => ${one.code})`,
    };
  }

  private access(type: string): string {
    return primitives[this.headers.aliases.get(type) ?? type]?.access ?? "U32";
  }

  private isHandle(type: string): boolean {
    return this.headers.structs.get(type)?.fields[1]?.name === "generation";
  }

  private once(name: string, text: () => string): string {
    if (!this.declared.has(name)) this.declared.set(name, text());
    return name;
  }

  private handle(type: string): string {
    if (owners.includes(type)) return pascal(type);
    const name = `${pascal(type)}Id`;
    return this.once(name, () => `export type ${name} = number & { readonly kind: "${type}" };`);
  }

  private enumeration(type: string): string {
    const names = JSON.stringify(this.headers.enums.get(type));
    const list = `${camel(type)}Names`;
    const open = type === "virga_substance_id" ? " | number" : "";
    return this.once(
      list,
      () =>
        `const ${list} = ${names} as const;\nexport type ${pascal(type)} = (typeof ${list})[number]${open};`,
    );
  }

  private fields(type: string): Item[] {
    return (
      this.headers.structs.get(type)?.fields.filter((field) => field.type !== "virga_host") ?? []
    );
  }

  private writer(type: string): string {
    const name = `${pascal(type)}Like`;
    return this.once(name, () => {
      const members: string[] = [];
      const lines = this.fields(type).map((field, i) => {
        const key = camel(field.name);
        const at = `at + ${field.offset}`;
        let written: Code = {
          type: "ArrayLike<number>",
          code: `m.setFloats(${at}, ${field.length ?? 0}, ${key})`,
        };
        if (field.pointers > 0) {
          const { type: given, code, count } = this.copy(field, key);
          const counted = field.counter
            ? `; m.setU32(at + ${field.counter.offset}, ${count ?? ""})`
            : "";
          written = { type: given, code: `m.setU32(${at}, ${code})${counted}` };
        } else if (!field.length) {
          written = this.put(field.type, at, key);
        }
        members.push(`${key}?: ${written.type} | undefined`);
        const fallback = fallbacks[`${type}.${field.name}`];
        const value = vectors.includes(type)
          ? `"length" in it ? it[${i}] : it.${key}`
          : `it.${key}`;
        const read = `const ${key} = ${fallback ? `(${value}) ?? ${fallback}` : value};`;
        return `  ${read}\n  ${fallback ? "" : `if (${key} !== undefined) `}{ ${written.code}; }`;
      });
      return `export type ${name} = { ${members.join("; ")} }${vectors.includes(type) ? " | ArrayLike<number>" : ""};
export function put${pascal(type)}(m: Memory, at: number, it: ${name}): void {\n${lines.join("\n")}\n}`;
    });
  }

  private reader(type: string): string {
    const name = pascal(type);
    return this.once(name, () => {
      const read = this.fields(type).map((field) => {
        const at = `at + ${field.offset}`;
        let got: Code = {
          type: "Float32Array",
          code: `m.getNumbers(Float32Array, ${at}, ${field.length ?? 0})`,
        };
        if (field.pointers > 0) got = this.follow(field, at, `at + ${field.counter?.offset ?? 0}`);
        else if (!field.length) got = this.get(field.type, at);
        return { key: camel(field.name), ...got };
      });
      return `export interface ${name} { ${read.map((it) => `${it.key}: ${it.type}`).join("; ")} }
export function get${name}(m: Memory, at: number): ${name} {
  return { ${read.map((it) => `${it.key}: ${it.code}`).join(", ")} };\n}`;
    });
  }
}
