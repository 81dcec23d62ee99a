// Reads the C API's headers, and lays their structs out as wasm32 does.

/** A field or a parameter. */
export interface Item {
  name: string;
  type: string;
  pointers: number;
  constant: boolean;
  /** Of an array in place. */
  length?: number;
  /** The `size_t` that follows a pointer, and counts its elements. */
  counter?: Item;
  offset: number;
}

export interface Struct {
  fields: Item[];
  size: number;
  alignment: number;
}

export interface Call {
  name: string;
  returns: string;
  parameters: Item[];
}

export const primitives: Record<string, { size: number; access: string; array: string }> = {
  bool: { size: 1, access: "U8", array: "Uint8Array" },
  char: { size: 1, access: "U8", array: "Uint8Array" },
  uint8_t: { size: 1, access: "U8", array: "Uint8Array" },
  int32_t: { size: 4, access: "I32", array: "Int32Array" },
  uint32_t: { size: 4, access: "U32", array: "Uint32Array" },
  size_t: { size: 4, access: "U32", array: "Uint32Array" },
  uint64_t: { size: 8, access: "U64", array: "BigUint64Array" },
  float: { size: 4, access: "F32", array: "Float32Array" },
  double: { size: 8, access: "F64", array: "Float64Array" },
};

function parseItems(declaration: string): Item[] {
  // A function pointer only takes up room.
  const plain = declaration.includes("(") ? "void* function" : declaration.trim();
  const match = /^(const )?(\w+)(\**) (.+)$/.exec(plain);
  if (!match) return [];
  const [, constant, type = "", stars = "", names = ""] = match;
  return names.split(", ").map((text) => {
    const [name = "", length] = text.split(/[[\]]/);
    const item: Item = { name, type, pointers: stars.length, constant: !!constant, offset: 0 };
    return length ? { ...item, length: Number(length) } : item;
  });
}

function pairCounters(items: Item[]): Item[] {
  return items.filter((item, i) => {
    const before = items[i - 1];
    const counts = item.type === "size_t" && /(count|size)$/.test(item.name);
    if (!counts || !before || before.pointers !== item.pointers + 1) return true;
    before.counter = item;
    return false;
  });
}

export class Headers {
  readonly aliases = new Map<string, string>();
  readonly enums = new Map<string, string[]>();
  readonly structs = new Map<string, Struct>();
  readonly calls: Call[] = [];

  constructor(source: string) {
    const text = source.replace(/\/\/.*|^#.*/gm, "").replace(/\s+/g, " ");
    for (const [, type = "", name = "", list] of text.matchAll(
      /typedef (\w+) (\w+);(?: enum \{(.*?)\};)?/g,
    )) {
      this.aliases.set(name, type);
      const names = [...(list ?? "").matchAll(/VIRGA_(\w+)(?:,| $)/g)];
      if (list)
        this.enums.set(
          name,
          names.map(([, own = ""]) => own.toLowerCase()),
        );
    }
    for (const [, name = "", body = ""] of text.matchAll(/typedef struct (\w+) \{(.*?)\}/g)) {
      this.structs.set(name, this.layOut(body.split(";").flatMap(parseItems)));
    }
    for (const [, returns = "", name = "", list = ""] of text.matchAll(
      /(\w+\*?) virga_(\w+)\((.*?)\);/g,
    )) {
      this.calls.push({
        name,
        returns,
        parameters: pairCounters(list.split(", ").flatMap(parseItems)),
      });
    }
  }

  sizeOf(type: string): number {
    return this.structs.get(type)?.size ?? primitives[this.aliases.get(type) ?? type]?.size ?? 4;
  }

  private layOut(fields: Item[]): Struct {
    let size = 0;
    let most = 1;
    for (const field of fields) {
      const own = field.pointers > 0 ? 4 : this.sizeOf(field.type);
      const alignment = field.pointers > 0 ? 4 : (this.structs.get(field.type)?.alignment ?? own);
      field.offset = Math.ceil(size / alignment) * alignment;
      size = field.offset + own * (field.length ?? 1);
      most = Math.max(most, alignment);
    }
    return { fields: pairCounters(fields), size: Math.ceil(size / most) * most, alignment: most };
  }
}
