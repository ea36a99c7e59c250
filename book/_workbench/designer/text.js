import { sayFrom, withMark } from "../runtime/index.js";
import sentences from "../text/designer.json";

export const say = sayFrom(sentences);

// Six digits are enough to read. The document keeps them all.
export const rounded = (number, digits = 6) => Number(number.toPrecision(digits));
export const short = (number, digits = 6) => withMark(rounded(number, digits));

// An output as Python wrote it, which is null where no rule fires.
export const resultText = (text) => (text ? withMark(text) : say("noRuleFires"));

// About how many pixels a text takes in a drawing. Capitals are wider.
export const widthOf = (text) => 6.8 * text.length + 2 * (text.match(/\p{Lu}/gu)?.length ?? 0);

// Text in a drawing cannot wrap, so it is cut.
export function fitted(text, pixels) {
  const share = pixels / widthOf(text);
  const letters = [...text];
  if (share >= 1 || letters.length < 3) return text;
  return `${letters.slice(0, Math.max(1, share * letters.length - 1)).join("")}…`;
}

// A text that is too wide is broken at the space that leaves the most even lines.
export function inTwoLines(text, pixels) {
  if (widthOf(text) <= pixels) return [text];
  const offCentre = ({ index }) => Math.abs(index - text.length / 2);
  const [space] = [...text.matchAll(/ /g)].sort((a, b) => offCentre(a) - offCentre(b));
  const lines = space ? [text.slice(0, space.index), text.slice(space.index + 1)] : [text];
  return lines.map((line) => fitted(line, pixels));
}
