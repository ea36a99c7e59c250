// The rules as sentences that can be rewritten, and two ways to add one.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, errorAt, errorId, fieldGroup, icon, iconButton, menu } from "./controls.js";
import { act } from "./session.js";
import { state, update } from "./state.js";
import { say } from "./text.js";

function sentence(text, rule) {
  const place = `rule ${rule}`;
  const [field] = fieldGroup(place, [text], ([text]) => ["write_rules", { rule, text }]);
  const name = say("rule", { number: rule + 1 });
  return html`<li style="--strength: ${state.inference.strengths[rule].toFixed(2)}">
    <span class="number" aria-hidden="true">R${rule + 1}</span>
    <textarea class="wb-field" rows="2" aria-label=${name} autocapitalize="off" spellcheck="false"
      .value=${live(field.text)} aria-invalid=${field.isRefused} aria-describedby=${field.errorId}
      @input=${field.type} @change=${field.commit} @keydown=${field.press}></textarea>
    ${iconButton("remove", say("delete", { name }), () => act("delete_rule", { rule }), { look: "wb-once quiet" })}
    ${errorAt(place)}
  </li>`;
}

const revise = (changes) => update({ newRule: { ...state.newRule, ...changes } });

// A choice is a set's number counted from 1: negative for NOT, and 0 to leave the variable out.
function choiceOf(side, index) {
  const { length } = state.drawing[side][index].sets;
  const choice = state.newRule[side][index] ?? 1;
  return Math.abs(choice) <= length ? choice : 0;
}

function clauseMenus(side) {
  const allowsNot = side === "inputs" || state.document.kind === "mamdani";
  return state.drawing[side].map((variable, index) => {
    const plain = variable.sets.map(({ label }, set) => [set + 1, label]);
    const negated = plain.map(([choice, label]) => [-choice, say("not", { label })]);
    const options = [...plain, ...(allowsNot ? negated : []), [0, say("leftOut")]];
    return menu(say("is", variable), options, choiceOf(side, index), (choice) =>
      revise({ [side]: { ...state.newRule[side], [index]: choice } }),
    );
  });
}

const clausesOf = (side) =>
  state.drawing[side]
    .map((_, index) => [index, Math.abs(choiceOf(side, index)) - 1, choiceOf(side, index) < 0])
    .filter(([, set]) => set >= 0);

function builder() {
  const { connective, weight } = state.newRule;
  const joins = ["and", "or"].map((word) => [word, say(word)]);

  function add() {
    const clauses = { premises: clausesOf("inputs"), conclusions: clausesOf("outputs") };
    act("add_rule", { ...clauses, connective, weight }, { place: "new rule" });
  }

  return html`<fieldset><legend>${say("newRule")}</legend>
    <div class="clauses"><b>${say("if")}</b><div class="fields wrapping">${clauseMenus("inputs")}
      ${state.drawing.inputs.length > 1 ? menu(say("joinedBy"), joins, connective, (connective) => revise({ connective })) : nothing}
    </div>
    <b>${say("then")}</b><div class="fields wrapping">${clauseMenus("outputs")}
      <label class="wb-label"><span>${say("weight")}</span><input class="wb-field" inputmode="decimal"
        .value=${live(weight)} @input=${({ target }) => revise({ weight: target.value })}></label>
    </div></div>
    ${button([icon("add"), say("addRule")], add, "primary wb-once")}${errorAt("new rule")}
  </fieldset>`;
}

function writer() {
  const { text } = state.newRule;
  const done = () => state.newRule.text === text && revise({ text: "" });
  const add = () => act("write_rules", { rule: null, text }, { place: "typed rules", done });

  function type({ target }) {
    if (!target.value) state.errors.delete("typed rules");
    revise({ text: target.value });
  }

  return html`<label class="wb-label"><span>${say("typeRules")}</span>
      <textarea class="wb-field" rows="2" autocapitalize="off" spellcheck="false"
        placeholder=${say("ruleForm")} .value=${live(text)} aria-describedby=${errorId("typed rules")}
        @input=${type}></textarea></label>
    ${errorAt("typed rules")}
    <div>${button([icon("add"), say("addTyped")], add, "wb-once")}</div>`;
}

export function ruleList() {
  const { sentences } = state;
  const hidden = sentences.length - state.rulesListed;
  const showMore = () => update({ rulesListed: state.rulesListed + 200 });
  return html`<ol class="rule-list">${sentences.slice(0, state.rulesListed).map(sentence)}</ol>
    ${hidden > 0 ? button(say("moreRules", { count: hidden }), showMore) : nothing}
    ${builder()}${writer()}`;
}
