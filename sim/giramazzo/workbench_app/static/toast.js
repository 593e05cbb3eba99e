// A line at the foot of the window, which outlasts a move to another page.

const KEY = "giramazzo-toast";
const SECONDS = 9;
let timer;

export function hideToast() {
  document.getElementById("toast").className = "";
}

export function toast({ said, undo = "", isBad = false }) {
  if (!said) return;
  const box = document.getElementById("toast");
  box.querySelector("span").textContent = said;
  box.querySelector("form").hidden = !undo;
  box.querySelector("form").setAttribute("action", undo || "/");
  box.className = isBad ? "shown bad" : "shown";
  clearTimeout(timer);
  if (!isBad) timer = setTimeout(hideToast, 1000 * SECONDS * (undo ? 2 : 1));
}

export function toastOnNextPage(reply) {
  sessionStorage.setItem(KEY, JSON.stringify(reply));
}

export function toastFromLastPage() {
  toast(JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
  sessionStorage.removeItem(KEY);
}
