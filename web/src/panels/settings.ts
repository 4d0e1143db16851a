import type { Desk } from "../desk.ts";
import { button, h, refill } from "../dom.ts";
import type { Setting } from "../engine/protocol.ts";
import { tidied } from "../work.ts";

/** A wider range has no slider. */
const WIDEST_SLIDER = 10_000;

interface Control {
  element: HTMLElement;
  /** Shows the work's value, unless the user is typing one. */
  update(): void;
}

function control(setting: Setting, desk: Desk): Control {
  const { name, type, range, about } = setting;
  const own = () => Object.entries(desk.work.settings).find(([key]) => key === name)?.[1];
  const set = (value: string) => {
    const others = Object.entries(desk.work.settings).filter(([key]) => key !== name);
    const isDefault = value === "" || value === setting.default;
    desk.change({ settings: Object.fromEntries(isDefault ? others : [...others, [name, tidied(value)]]) });
  };
  const field = h("input", {
    type: { int: "number", bool: "checkbox", other: "text" }[type],
    placeholder: setting.default ?? "",
    spellcheck: false,
    oninput: () => set(type === "bool" ? String(field.checked) : field.value),
  });
  const [min, max] = range ?? ["", ""];
  if (range) Object.assign(field, { min, max });
  const span = Number(max) - Number(min);
  const slider = h("input", { type: "range", min, max, tabIndex: -1, ariaHidden: "true" });
  slider.oninput = () => set(slider.value);
  const reset = button("Back to the default", () => set(""), { icon: "restart", style: "bare quiet" });
  const label = h("label", { title: about }, h("code", {}, name), field);
  return {
    element: h("div.setting", {}, label, span > 0 && span <= WIDEST_SLIDER && slider, reset),
    update() {
      const value = own() ?? setting.default ?? "";
      if (document.activeElement !== field) field.value = value;
      [field.checked, slider.value, reset.disabled] = [value === "true", value, own() === undefined];
    },
  };
}

function seedControl(desk: Desk): Control {
  const set = (seed: number) => desk.change({ seed: Number.isSafeInteger(seed) && seed > 0 ? seed : 0 });
  const field = h("input", { type: "number", min: "0", oninput: () => set(field.valueAsNumber) });
  const next = button("Next seed", () => set(desk.work.seed + 1), { icon: "dice", style: "bare quiet" });
  return {
    element: h("div.setting", {}, h("label", { title: "Seeds `random`" }, "seed", field), next),
    update() {
      if (document.activeElement !== field) field.value = String(desk.work.seed);
    },
  };
}

/** A control for each `param`, for an input that a test has set, and for the seed. */
export function settingsForm(desk: Desk): HTMLElement {
  const element = h("div.settings", { role: "group", ariaLabel: "Settings" });
  let [controls, built] = [[] as Control[], ""];
  const update = () => {
    const isSet = ({ name }: Setting) => Object.hasOwn(desk.work.settings, name);
    const settings = (desk.outline?.settings ?? []).filter((it) => it.isParam || isSet(it));
    const wanted = JSON.stringify([settings, desk.outline?.isRandom]);
    if (wanted !== built) {
      controls = settings.map((setting) => control(setting, desk));
      if (desk.outline?.isRandom) controls.push(seedControl(desk));
      built = wanted;
      for (const each of controls) each.update();
      refill(element, ...controls.map((it) => it.element));
    }
    for (const each of controls) each.update();
  };
  for (const signal of [desk.opened, desk.changed, desk.checked]) signal.on(update);
  return element;
}
