// A slider for each number of each param.
import type { ParamInfo } from "../src/index.ts";

/** `values` holds those that the user has changed, and outlasts an edit. */
export function showParams(
  parent: Element,
  params: ParamInfo[],
  values: Map<string, number[]>,
  change: (name: string, value: number[]) => void,
): void {
  const rows = params.flatMap(({ name, value: defaults, min, max }) => {
    const kept = values.get(name);
    const value = kept?.length === defaults.length ? kept : [...defaults];
    const reach = Math.max(1, ...defaults.map((x) => 2 * Math.abs(x)));
    const low = Number.isFinite(min) ? min : defaults.some((x) => x < 0) ? -reach : 0;
    return value.map((start, i) => {
      const label = document.createElement("label");
      const title = label.appendChild(document.createElement("span"));
      const slider = label.appendChild(document.createElement("input"));
      const shown = label.appendChild(document.createElement("output"));
      title.textContent =
        value.length > 1 ? `${name}.${(value.length > 3 ? "rgba" : "xyz").charAt(i)}` : name;
      Object.assign(slider, {
        type: "range",
        name: title.textContent,
        step: "any",
        min: low,
        max: Number.isFinite(max) ? max : reach,
        value: start,
      });
      const show = (): void => {
        shown.value = String(Number(slider.valueAsNumber.toPrecision(3)));
      };
      show();
      slider.oninput = () => {
        value[i] = slider.valueAsNumber;
        values.set(name, value);
        show();
        change(name, value);
      };
      return label;
    });
  });
  parent.replaceChildren(...rows);
}
