// Focus and scrolling. After each redraw, the control just used and what there is to read with it
// are brought on the screen, and nothing else scrolls or focuses anything.

const CONTROLS = "button, input, textarea, [data-cell], [data-side]";

// A click this near the last one, in pixels and in milliseconds, was aimed at the same thing.
const [SAME_SPOT, SAME_MOMENT] = [12, 1000];

let usedControl = null;
let lastClick = null;
let underLastClick = null;
// False until someone acts, and once they scroll for themselves: a timer must not pull them back.
let isFollowing = false;

// The most needed first.
const TO_READ = {
  play: ["#status", "#advice", "#verdict", "#retry", "#board-cards .open", ".scores"],
  table: ["#feedback", "#quiz", "#formula", "#grid .current", "#conclusion", "#perfect", "#table"],
};

function toRead() {
  if (state.rowProblem && usedControl?.closest("#row-form")) return ["#row-problem"];
  const isAboutLink = !usedControl || usedControl.id === "copy-link";
  return state.notice && isAboutLink ? ["#notice"] : TO_READ[state.tab];
}

const isShown = (node) => node?.isConnected && node.getClientRects().length > 0;

/** Redraw, with the control just used kept under the finger as far as scrolling can. */
function redrawInView(draw, focus) {
  const place = () => (isShown(usedControl) ? usedControl.getBoundingClientRect().top : NaN);
  const before = place();
  draw();
  if (focus) moveFocus(byId(focus));
  if (isFollowing) scrollBy(0, place() - before || 0);
  bringIntoView();
  underLastClick = lastClick && document.elementFromPoint(lastClick.x, lastClick.y);
}

/** An answer that is due takes the focus instead, unless the keyboard is in the grid. */
function moveFocus(node) {
  const answer = !node.matches("[data-cell]") && all("#answer, #side-answer button").find(isShown);
  (answer || node).focus({ preventScroll: true });
}

/** Each element moves as little as it can, so those before it stay in view if there is room. */
function bringIntoView() {
  const wanted = isFollowing ? [usedControl, ...toRead().flatMap(all)].filter(isShown) : [];
  for (const node of wanted.reverse()) node.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function follow(control) {
  [usedControl, isFollowing] = [control, true];
}

/** A click must not hit what the last one has brought under it, nor a double click answer twice. */
function dropStrayClick(event) {
  const control = event.target.closest(CONTROLS);
  const isRepeated =
    event.detail > 0 &&
    control?.contains(underLastClick) &&
    event.timeStamp - lastClick.timeStamp < SAME_MOMENT &&
    Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < SAME_SPOT;
  const isDouble = event.detail > 1;
  const isStray =
    control === usedControl ? isDouble && control?.closest("#quiz") : isDouble || isRepeated;
  if (isStray) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control) {
    follow(control);
    if (event.detail) lastClick = event;
  }
}

function wireAttention() {
  addEventListener("click", dropStrayClick, true);
  addEventListener("resize", bringIntoView);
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
