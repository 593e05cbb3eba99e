// The page is always what the server would draw now: it is fetched again and again.

import { morph } from "./morph.js";
import { unsentForms } from "./typed.js";

const PAUSES = { hurried: 150, usual: 900, hidden: 5000 };
let last = "";
let timer;
// One request at a time, so that no answer overtakes a later edit.
let queue = Promise.resolve();

export function inTurn(work) {
  const done = queue.then(() => work()).catch(showGone);
  queue = done.catch(() => {});
  return done;
}

function showGone(error) {
  // That is how fetch says that nobody answered.
  if (!(error instanceof TypeError)) throw error;
  document.getElementById("gone").hidden = false;
  document.getElementById("app").inert = true;
}

export async function ask(address, options) {
  const answer = await fetch(address, options);
  // A workbench that was started again has other keys.
  if (answer.status === 403) throw new TypeError("refused");
  return answer;
}

export function markStale() {
  document.body.classList.toggle("typing", unsentForms().some((form) => form.matches(".unit")));
}

export async function redraw(address = location.href) {
  const answer = await ask(address);
  const text = await answer.text();
  const fresh = text === last ? null : new DOMParser().parseFromString(text, "text/html");
  document.getElementById("gone").hidden = true;
  document.getElementById("app").inert = false;
  if (fresh?.getElementById("app")) {
    if (fresh.documentElement.lang !== document.documentElement.lang) return location.reload();
    last = text;
    if (answer.url !== location.href.split("#")[0]) history.replaceState(null, "", answer.url);
    document.title = fresh.title;
    morph(document.getElementById("app"), fresh.getElementById("app"));
  }
  markStale();
  keepDrawing();
}

// After an action, even if the server's page is as it was: the fields may not be.
export function redrawAll(address) {
  last = "";
  return redraw(address);
}

export function keepDrawing() {
  const isHurried = document.querySelector("[data-hurry=yes]");
  const pause = PAUSES[document.hidden ? "hidden" : isHurried ? "hurried" : "usual"];
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(redraw).finally(keepDrawing), pause);
}
