// What the keys and clicks do.

import { send, sendNow } from "./forms.js";
import { inTurn, keepDrawing, markStale, redraw } from "./page.js";
import { hideToast, toastFromLastPage } from "./toast.js";
import { noteFinished, noteTyping, unsentForms } from "./typed.js";

// Milliseconds without a key, after which an edit is saved.
const PAUSE = 450;
let timer;

document.addEventListener("input", ({ target }) => {
  noteTyping(target);
  markStale();
  clearTimeout(timer);
  const isWritten = target.matches("input[type=text], input:not([type]), textarea");
  if (target.form?.dataset.live === "" && isWritten && target.value.trim()) {
    timer = setTimeout(() => send(target.form), PAUSE);
  }
});

document.addEventListener("focusin", ({ target }) => inTurn(() => noteFinished(target)));

document.addEventListener("change", ({ target }) => {
  // A needless send would wait its turn, and then take later typing for more of the same number.
  if (unsentForms().includes(target.form)) send(target.form);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.closest("#toast")) hideToast();
  send(form, submitter);
});

function nudge(field, by) {
  const value = Number(field.value);
  if (!Number.isInteger(value)) return;
  field.value = String(value + by);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const by = { ArrowUp: 1, ArrowDown: -1 }[key];
  if (by && target.matches("[data-number]")) {
    event.preventDefault();
    nudge(target, by);
  } else if (key === "Enter" && target.matches("[data-live] input:not([type=file])")) {
    // It would press the form's first button, which resets or removes.
    event.preventDefault();
    if (target.type !== "radio") noteTyping(target);
    send(target.form).then(() => noteFinished(target));
  } else if (key === "Tab" && !event.shiftKey && target.matches(".unit [data-number]")) {
    // Saving puts a Reset after the field, which would swallow the next number. Shift-Tab gets there.
    const stops = [...target.closest(".card").querySelectorAll(".unit :is(input, select)")];
    const next = stops[stops.indexOf(target) + 1];
    if (!next || next.type === "radio") return;
    event.preventDefault();
    next.focus();
    next.select?.();
  } else if (key === "Escape") {
    hideToast();
  } else if (key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) {
    const button = document.querySelector(event.shiftKey ? "#redo button" : "#undo button");
    if (!button || unsentForms().length || target.matches(".add input")) return;
    event.preventDefault();
    button.click();
  }
});

// A link is followed only once any typing is saved, and then as it stands: a first edit of the
// rulebook makes it lead to the new version.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#app a[href^='/']:not([target], [download])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const form of unsentForms()) send(form);
  inTurn(() => location.assign(link.href));
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) inTurn(redraw);
  else for (const form of unsentForms()) sendNow(form).catch(() => {});
});

document.querySelector("#toast > button").addEventListener("click", hideToast);
document.querySelector("#chips [aria-current]").scrollIntoView({ block: "nearest" });
// Until now, a click would have sent a form the browser's own way.
document.body.inert = false;
toastFromLastPage();
keepDrawing();
