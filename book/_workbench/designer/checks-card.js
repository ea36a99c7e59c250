// What is probably a mistake, each with a button that goes to it.
import { html, nothing } from "lit-html";
import { separated } from "../runtime/index.js";
import { button, icon } from "./controls.js";
import { moveInputs } from "./session.js";
import { state, update } from "./state.js";
import { say } from "./text.js";

const MOST_LISTED = 8;

function listed(items = []) {
  return separated([...items.slice(0, MOST_LISTED), ...(items.length > MOST_LISTED ? ["…"] : [])]);
}

function wordsFor({ kind, name, gaps, where, rules, labels }) {
  return say(`finding.${kind}`, {
    name,
    gaps: listed(gaps?.map(([low, high]) => (low === high ? low : say("fromTo", { low, high })))),
    where: listed(where?.map((pair) => pair.join(" = "))),
    rules: listed(rules?.map((rule) => `R${rule + 1}`)),
    labels: listed(labels),
  });
}

function goTo({ point, rules, side, variable, value = 0 }) {
  if (point) return moveInputs([...point.keys()], point, false);
  if (side) update({ tab: "sets", selected: { side, variable, value } });
  else update({ tab: "rules" });
  if (rules)
    update({ rulesAs: "sentences", rulesListed: Math.max(state.rulesListed, rules[1] + 1) });
  setTimeout(() => {
    const target = rules
      ? `.rule-list li:nth-child(${rules[1] + 1}) textarea`
      : `#tab-${state.tab}`;
    document.querySelector(target)?.focus();
  });
}

const finding = (each) =>
  html`<li>${icon("warning")}<span>${wordsFor(each)}</span>
    ${button(say("show"), () => goTo(each), "quiet")}</li>`;

// The card may be out of sight, so the toolbar has the count.
export function checksButton() {
  const count = state.findings?.length;
  if (!count) return nothing;
  const goToCard = () => document.querySelector(".designer .checks button")?.focus();
  return html`<button type="button" class="wb-button quiet count" @click=${goToCard}
    aria-label=${say("findings", { count })}>${icon("warning")}${count}</button>`;
}

export function checksCard() {
  const allWell = html`<li class="fine">${icon("fine")}<span>${say("allWell")}</span></li>`;
  return html`<section class="card checks" aria-labelledby="checks-title">
    <div class="heading"><h2 id="checks-title">${say("checks")}</h2></div>
    <ul>${state.findings?.map(finding)}${state.findings?.length === 0 ? allWell : nothing}</ul>
  </section>`;
}
