// The fields that have been typed in, and that the server has not yet been told of.

// Each with what it showed before.
const typed = new Map();
// Those that were saved at a pause, and may hold half a number.
const unfinished = new WeakSet();

export function isTyped(control) {
  const group = control.type === "radio" ? control.form.querySelectorAll("[type=radio]") : [control];
  return [...group].some((each) => typed.has(each));
}

function shownBefore(control) {
  if (control.type === "radio") return control.form.querySelector("[checked]")?.value ?? "";
  if (control.nodeName !== "SELECT") return control.defaultValue;
  return control.querySelector("[selected]")?.value ?? "";
}

export function noteTyping(control) {
  if (!typed.has(control)) typed.set(control, shownBefore(control));
}

export function typedIn(form) {
  return [...typed].filter(([control]) => control.form === form);
}

// Unless more has been typed since.
export function noteSent(control, value) {
  if (control.matches("input:not([type])")) unfinished.add(control);
  if (control.value === value) typed.delete(control);
  else typed.set(control, value);
}

export function isUnfinished(control) {
  return unfinished.has(control);
}

export function noteFinished(control) {
  unfinished.delete(control);
}

export function unsentForms() {
  const forms = [...typed.keys()].filter((each) => each.isConnected).map((each) => each.form);
  return [...new Set(forms)].filter((form) => form?.hasAttribute("data-live"));
}
