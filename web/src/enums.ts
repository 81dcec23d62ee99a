// C's constants are names here.

export function numberOf(names: readonly string[], value: string | number): number {
  const number = typeof value === "number" ? value : names.indexOf(value);
  if (number < 0) throw new RangeError(`"${String(value)}" is none of ${names.join(", ")}`);
  return number;
}

export function nameOf<Name>(names: readonly Name[], value: number): Name | number {
  return names[value] ?? value;
}

export function bitsOf(names: readonly string[], values: readonly (string | number)[]): bigint {
  return values.reduce((bits, value) => bits | (1n << BigInt(numberOf(names, value))), 0n);
}

export function namesOf<Name>(names: readonly Name[], bits: bigint): (Name | number)[] {
  const all = Array.from({ length: 64 }, (_, i) => i);
  return all.filter((i) => (bits >> BigInt(i)) & 1n).map((i) => nameOf(names, i));
}
