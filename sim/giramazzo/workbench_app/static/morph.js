// Make the page like a newly drawn one, keeping the focus, the scroll and whatever is being typed.

import { isTyped } from "./typed.js";

function isAlike(old, fresh) {
  return old.nodeName === fresh.nodeName && idOf(old) === idOf(fresh);
}

// A form's `id` property would be its field of that name.
function idOf(node) {
  return node.getAttribute?.("id") ?? null;
}

function copyAttributes(old, fresh) {
  const isUsers = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isUsers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isUsers(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = next;
    // Only an element with an id is looked for further on.
    while (match && idOf(wanted) && !isAlike(match, wanted)) match = match.nextSibling;
    if (!match || !isAlike(match, wanted)) {
      old.insertBefore(wanted, next);
      continue;
    }
    while (next !== match) next = dropped(next);
    next = match.nextSibling;
    morph(match, wanted);
  }
  while (next) next = dropped(next);
}

function dropped(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-own")) return;
  const isControl = old.matches("input:not([type=file]), select, textarea");
  const { value, checked } = isControl && isTyped(old) ? old : fresh;
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (!isControl) return;
  if (old.value !== value) old.value = value;
  if (old.checked !== checked) old.checked = checked;
}
