// The designer: puts the parts on the page, and draws them again after each change.
import { html, nothing, render } from "lit-html";
import { message, python } from "../runtime/index.js";
import { checksCard } from "./checks-card.js";
import { button, errorAt, iconButton } from "./controls.js";
import { atFullWidth } from "./drawing.js";
import { editor } from "./editor.js";
import { keepingFocus } from "./focus.js";
import { follow } from "./followers.js";
import { openAtStart } from "./opening.js";
import { ruleViewer } from "./rule-viewer.js";
import { listen } from "./shortcuts.js";
import { state, update, watch } from "./state.js";
import { surfaceCard } from "./surface-card.js";
import { say } from "./text.js";
import { toolbar } from "./toolbar.js";
import { values } from "./values.js";
import "./layout.css";
import "./parts.css";
import "./sheet.css";

const NARROW = 700; // as in layout.css

function notice() {
  if (!state.notice) return nothing;
  const { kind, text, undo } = state.notice;
  return html`<div class="wb-message ${kind}"><span role="status">${text}</span>
    ${undo ? button(say("undo"), undo, "wb-once") : nothing}
    ${iconButton("close", say("close"), () => update({ notice: null }), { look: "wb-once quiet" })}
  </div>`;
}

const cards = () =>
  html`<div class="cards">${editor()}
    <div class="views">${ruleViewer()}<div class="stack">${surfaceCard()}${checksCard()}</div></div>
  </div>`;

const waiting = () => html`<p class="card waiting">${say("opening")}</p>`;

// Notices float, so that nothing moves under a finger when one comes or goes.
const page = (width) =>
  html`${toolbar()}${errorAt("page")}
    ${state.isStored === false ? message("warning", say("notStored")) : nothing}
    ${state.isOpening ? nothing : html`<div class="values">${values(width < NARROW)}</div>`}
    ${state.drawing && !state.isOpening ? cards() : waiting()}
    <div class="notices"><python-status></python-status>${notice()}</div>`;

const root = document.querySelector(".workbench");
const draw = () => render(html`<div class="designer">${atFullWidth("page", page)}</div>`, root);

// The three columns need the room of the book's contents, which the header's button brings back.
if (matchMedia("(min-width: 992px) and (max-width: 1699px)").matches) {
  document.querySelector(".bd-sidebar-primary")?.classList.add("pst-sidebar-hidden");
}
watch(() => keepingFocus(draw));
watch(follow);
python.watch(({ phase }) => phase === "ready" && update());
listen();
openAtStart();
draw();
