// At the table: the focus follows the game, and one gesture makes one move.

const main = document.getElementById("main");
let focused;

// The next position is drawn so soon that a double click's second half would be a move in it.
main.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, a")) {
    event.preventDefault();
    event.stopPropagation();
  }
});
main.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
main.addEventListener("focusin", ({ target }) => {
  focused = target;
});

function follow() {
  if (!focused) return;
  const isLost = !focused.isConnected && document.activeElement === document.body;
  const again = isLost && focused.closest("#undo") && main.querySelector("#undo :enabled");
  const next = isLost && (again || main.querySelector("[data-focus]"));
  if (next) next.focus({ preventScroll: true });
}

function goToHint() {
  if (document.activeElement.closest("#hint")) main.querySelector(".hinted")?.focus();
}

new MutationObserver(follow).observe(main, { childList: true, subtree: true });
new MutationObserver(goToHint).observe(main, { childList: true, attributeFilter: ["class"], subtree: true });
