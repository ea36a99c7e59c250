// The variables, the chosen one's sets, and the chosen set's numbers.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import * as controls from "./controls.js";
import { button, errorAt, fieldGroup, icon, iconButton, textField } from "./controls.js";
import * as draw from "./drawing.js";
import { act } from "./session.js";
import { setEditor } from "./set-handles.js";
import { linesOf, setCurves } from "./set-plot.js";
import { choices, select, selection, state, update } from "./state.js";
import { say } from "./text.js";

const MOST_CHIPS = 15;
const hasFunctions = (side) => side === "outputs" && state.document.kind === "sugeno";

function thumbnail(side, variable, index) {
  const chosen = selection();
  const scales = { x: draw.scale(variable.range, [2, 78]), y: draw.scale([0, 1], [23, 2]) };
  const result = hasFunctions(side) && state.inference.outputs[index];
  const curves = () => setCurves(linesOf(variable, result).slice(0, MOST_CHIPS), scales, null, 1.2);
  return html`<button type="button" class="wb-button variable"
      aria-pressed=${chosen.side === side && chosen.variable === index}
      @click=${() => select({ side, variable: index, value: 0 })}>
    <svg viewBox="0 0 80 24" aria-hidden="true">${guard([variable, result], curves)}</svg>
    <span>${variable.name}</span>
  </button>`;
}

function variableList(side) {
  const labels = ["low", "medium", "high"].map((key) => say(`new.${key}`));
  const done = () => select({ side, variable: state.document[side].length - 1, value: 0 });
  const add = () =>
    act("add_variable", { side, stem: say(`new.${side}`), labels }, { place: "variables", done });
  return html`<div class="variables" role="group" aria-label=${say(side)}>
    <span class="caption">${say(side)}</span>
    ${state.drawing[side].map((variable, index) => thumbnail(side, variable, index))}
    ${iconButton("add", say(`add.${side}`), add, { look: "wb-once dashed" })}
  </div>`;
}

function variableForm({ side, variable }, entry) {
  const where = { side, variable };
  const place = `${side} ${variable}`;
  const [name] = fieldGroup(`${place} name`, [entry.name], ([name]) => [
    "rename_variable",
    { ...where, name },
  ]);
  const [low, high] = fieldGroup(`${place} range`, entry.universe, (ends) => [
    "set_universe",
    { ...where, ends, stretch: state.stretches },
  ]);
  const remove = () => act("delete_variable", where, { place });
  return html`<div class="fields">
      ${textField(say(`name.${side}`), name, "wide")}
      ${textField(say("from"), low)}${textField(say("to"), high)}
      ${iconButton("remove", say("delete", { name: entry.name }), remove)}
    </div>
    ${[`${place} name`, `${place} range`, place].map(errorAt)}`;
}

function setList({ side, variable, value }) {
  const drawn = state.drawing[side][variable];
  const done = () => select({ value: state.document[side][variable].sets.length - 1 });
  const add = () =>
    act("add_set", { side, variable, stem: say("new.set") }, { place: "set", done });
  const chip = ({ label }, index) =>
    html`<button type="button" class="wb-button chip" aria-pressed=${index === value}
      style="--color: ${draw.colorOf(index)}" @click=${() => select({ value: index })}>
      <span>${label}</span></button>`;
  const list =
    drawn.sets.length > MOST_CHIPS
      ? controls.menu(say("set"), controls.labelsOf(drawn), value, (value) => select({ value }))
      : drawn.sets.map(chip);
  return html`<div class="chips" role="group" aria-label=${say("setsOf", drawn)}>
    ${list}${button([icon("add"), say("addSet")], add, "wb-once dashed")}
  </div>`;
}

function parameterNames({ side, variable, value }, set) {
  if (set.shape === "Constant") return [say("value")];
  if (set.shape !== "Linear") {
    return state.drawing[side][variable].sets[value].names.map((name) => say(`parameter.${name}`));
  }
  return [...state.drawing.inputs.map((input) => say("slopeOf", input)), say("offset")];
}

function setForm(chosen, set) {
  const place = Object.values(chosen).join(" ");
  const [label] = fieldGroup(`${place} label`, [set.label], ([name]) => [
    "rename_set",
    { ...chosen, name },
  ]);
  const numbers = fieldGroup(`${place} numbers`, set.parameters, (typed) => [
    "set_parameters",
    { ...chosen, typed },
  ]);
  const shapes = hasFunctions(chosen.side) ? ["Constant", "Linear"] : choices.shapes;
  const options = shapes.map((shape) => [shape, say(`shape.${shape}`)]);
  const reshape = (shape) => act("set_shape", { ...chosen, shape }, { place: "set" });
  const remove = () => act("delete_set", chosen, { place: "set" });
  return html`<div class="set-form" style="--color: ${draw.colorOf(chosen.value)}">
    <div class="fields">
      ${textField(say("setName"), label)}
      ${controls.menu(say("shape"), options, set.shape, reshape)}
      ${iconButton("remove", say("deleteSet", { name: set.label }), remove)}
    </div>
    ${errorAt(`${place} label`)}
    <div class="fields numbers">
      ${parameterNames(chosen, set).map((name, index) => textField(name, numbers[index]))}
    </div>
    ${errorAt(`${place} numbers`)}
  </div>`;
}

function moreOptions({ side, variable }, entry) {
  const spread = () => act("spread_sets", { side, variable }, { place: "set" });
  const saturate = (saturate) => act("set_saturate", { variable, saturate });
  const stretch = (stretches) => update({ stretches });
  return html`<div class="options">
    ${hasFunctions(side) ? nothing : controls.tick(say("stretches"), state.stretches, stretch)}
    ${side === "inputs" ? controls.tick(say("saturates"), entry.saturate, saturate) : nothing}
    ${entry.sets.length > 1 ? button(say("spread"), spread) : nothing}
  </div>`;
}

export function setsTab() {
  const chosen = selection();
  const entry = state.document[chosen.side][chosen.variable];
  const set = entry.sets[chosen.value];
  return html`<div class="all-variables">${["inputs", "outputs"].map(variableList)}</div>
    ${errorAt("variables")}
    ${variableForm(chosen, entry)}
    <div>${draw.atFullWidth("sets", setEditor)}</div>
    ${setList(chosen)}
    ${set ? setForm(chosen, set) : nothing}${errorAt("set")}
    ${moreOptions(chosen, entry)}`;
}
