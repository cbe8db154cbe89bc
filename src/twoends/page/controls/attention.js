// Focus and scrolling. After each redraw, the control just used and what there is to read with it
// are brought on the screen, and nothing else scrolls or focuses anything.

const CONTROLS = "button, input, textarea, [data-cell], [data-side]";

let usedControl = null;
// False until someone acts, and once they scroll for themselves: a timer must not pull them back.
let isFollowing = false;

// The most needed first.
const TO_READ = {
  play: ["#status", "#advice", "#verdict", "#retry", "#board-cards .open", ".scores"],
  table: ["#feedback", "#quiz", "#formula", "#grid .current", "#conclusion", "#perfect", "#table"],
};

function toRead() {
  if (state.rowProblem && usedControl?.closest("#row-form")) return ["#row-problem"];
  return state.notice ? ["#notice"] : TO_READ[state.tab];
}

const isShown = (node) => node?.isConnected && node.getClientRects().length > 0;

/** `focus` is the id of what takes the keyboard's focus. An answer that is due takes it instead. */
function attend(focus) {
  if (focus) {
    const answer = all("#answer, #side-answer button").find(isShown);
    const node = byId(focus);
    (node.matches("[data-cell]") ? node : (answer ?? node)).focus({ preventScroll: true });
  }
  const wanted = [usedControl, ...toRead().flatMap(all)].filter(isShown);
  const [left, top] = [scrollX, scrollY];
  // Each moves as little as it can, so those before it stay in view if there is room.
  for (const node of wanted.reverse()) node.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (!isFollowing) scrollTo(left, top);
}

function follow(control) {
  [usedControl, isFollowing] = [control, true];
}

/** A double click is one action: the page has changed under its second click. */
function dropSecondClick(event) {
  const control = event.target.closest(CONTROLS);
  const mayRepeat = control === usedControl && !control?.closest("#quiz");
  if (event.detail > 1 && !mayRepeat) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control) {
    follow(control);
  }
}

function wireAttention() {
  addEventListener("click", dropSecondClick, true);
  for (const name of ["keydown", "input"]) {
    addEventListener(name, ({ target }) => follow(target.closest(CONTROLS)), true);
  }
  for (const name of ["wheel", "touchmove"]) {
    addEventListener(name, () => (isFollowing = false), { passive: true });
  }
  // A key held down is one answer too.
  byId("quiz").addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
