// Sending a form. One marked `data-live` sends only what was typed, at the first pause.

import { ask, inTurn, redrawAll } from "./page.js";
import { toast, toastOnNextPage } from "./toast.js";
import { isUnfinished, noteSent, typedIn } from "./typed.js";

const textOf = (id) => document.getElementById(id).textContent;

function requestFor(form, button, typed) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const [file] = form.querySelector("[type=file]")?.files ?? [];
  if (file) {
    const named = new URL(address, location.href);
    named.searchParams.set("name", file.name);
    return [named, file];
  }
  const named = (pairs) => Object.fromEntries(pairs.map(([{ name }, value]) => [name, value]));
  if (form.hasAttribute("data-live")) {
    const fields = named(typed.map(([control]) => [control, control.value]));
    const goesOn = typed.length === 1 && isUnfinished(typed[0][0]);
    return [address, JSON.stringify({ fields, was: named(typed), goes_on: goesOn })];
  }
  const other = document.getElementById(form.dataset.with);
  const fields = [...new FormData(form, button), ...(other ? new FormData(other) : [])];
  return [address, JSON.stringify({ fields: Object.fromEntries(fields) })];
}

async function replyTo(address, body) {
  if (body.size > 20e6) return { error: textOf("too-large") };
  // With keepalive, an edit is saved even as the tab closes.
  const answer = await ask(address, { method: "POST", body, keepalive: body.length < 10_000 });
  if (answer.ok) return answer.json();
  return { error: textOf(answer.status === 413 ? "too-large" : "failed") };
}

function showRefusal(form, error = "") {
  const place = form.querySelector("[data-own]");
  if (place) place.textContent = error;
  else toast({ said: error, isBad: true });
}

async function follow(reply) {
  const go = reply.go && new URL(reply.go, location.href);
  if (go && go.pathname !== location.pathname) {
    toastOnNextPage(reply);
    return location.assign(go);
  }
  toast(reply);
  await redrawAll(go || undefined);
  const made = go ? document.getElementById(go.hash.slice(1)) : null;
  made?.scrollIntoView();
  made?.querySelector("select, [data-number]")?.focus({ preventScroll: true });
}

export async function sendNow(form, button) {
  const typed = typedIn(form).filter(([each]) => each.type !== "radio" || each.checked);
  if (form.hasAttribute("data-live") && !button && !typed.length) return;
  const sent = typedIn(form).map(([control]) => [control, control.value]);
  const isSearch = form.getAttribute("method") === "get";
  const reply = isSearch
    ? { go: `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}` }
    : await replyTo(...requestFor(form, button, typed));
  const chooser = form.querySelector("[type=file]");
  if (chooser) chooser.value = "";
  showRefusal(form, reply.error);
  // A form that clears keeps its menus, which are mostly the same next time.
  const isDone = ([each]) => each.matches("[data-live] *, [data-clears] input");
  if (!reply.error) for (const each of sent.filter(isDone)) noteSent(...each);
  await follow(reply);
  const hasLostFocus = button && !button.isConnected && document.activeElement === document.body;
  if (hasLostFocus) form.querySelector("input, select")?.focus();
}

// The form is read when its turn comes, since the page may have been redrawn by then.
export function send(form, button) {
  return inTurn(() => form.isConnected && sendNow(form, button));
}
