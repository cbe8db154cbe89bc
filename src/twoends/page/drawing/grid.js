// The triangle of cells. A step repaints only the cells that change: the grid keeps the focus, and
// a table of 40 cards stays quick.

const gridCell = (i, j) => byId(`cell-${i}-${j}`);
let builtFor = {};

function drawGrid(state, focus) {
  const { table, view, lang, step } = state;
  if (Object.entries({ table, view, lang }).some(([key, value]) => builtFor[key] !== value)) {
    buildGrid(table, view);
    builtFor = { table, view, lang };
  }
  const marks = focus ? marksAround(focus) : {};
  table.order.forEach(([i, j], rank) => paintCell(state, i, j, rank < step, marks[[i, j]] ?? {}));
  for (const heading of all("#grid th[scope]")) {
    const lit = heading.scope === "row" ? focus?.i : focus?.j;
    heading.classList.toggle("lit", Number(heading.dataset.place) === lit);
  }
  const current = focus ? gridCell(focus.i, focus.j) : gridCell(1, 1);
  if (!byId("grid").contains(document.activeElement)) makeTabStop(current);
}

function paintCell({ table, view }, i, j, isFilled, { name = "", tag = null }) {
  const look = `${isFilled ? "filled" : "empty"} ${name}`;
  if (gridCell(i, j).className === look) return;
  const value = VIEWS[view](table, i, j);
  const content =
    view === "move"
      ? [element("b", {}, sideLetters(value)), element("small", {}, figure(table.tv(i, j)))]
      : element("b", {}, figure(value));
  const isCurrent = name === "current";
  setAttributes(gridCell(i, j), { class: look, "data-tag": tag, "aria-selected": isCurrent });
  fill(gridCell(i, j), isFilled ? content : isCurrent && "?");
}

/** Classes and corner tags, by cell: the perfect line, the two cells read, and the cell itself. */
function marksAround({ i, j, perfect }) {
  const marks = {};
  for (const move of perfect?.moves ?? []) marks[[move.i, move.j]] = { name: "on-line" };
  for (const side of i < j ? SIDES : []) {
    const cell = after(side, i, j);
    marks[cell] = { name: `${marks[cell]?.name ?? ""} read after${side}`, tag: sideLetters(side) };
  }
  marks[[i, j]] = { name: "current" };
  return marks;
}

function buildGrid(table, view) {
  const places = table.cards.map((_, index) => index + 1);
  const heading = (scope, place) =>
    element(
      "th",
      { scope, "data-place": place },
      element("span", {}, String(place)),
      element("b", {}, figure(table.card(place))),
    );
  const cell = (i, j) =>
    element("td", j < i ? {} : { id: `cell-${i}-${j}`, "data-cell": [i, j], tabindex: -1 });
  const row = (i) =>
    element(
      "tr",
      {},
      heading("row", i),
      places.map((j) => cell(i, j)),
    );
  const corner = element("th", { class: "corner" }, "i ╲ j");

  // A column is as wide as its numbers will be, so that nothing shifts during the fill.
  const numbers = table.order.map((cell) =>
    VIEWS[view === "move" ? "mover" : view](table, ...cell),
  );
  byId("grid").dataset.view = view;
  byId("grid-pane").style.setProperty("--digits", widestOf([...numbers, ...table.cards]));
  byId("grid").style.setProperty("--lines", table.n + 1);
  fill(
    byId("grid"),
    element(
      "thead",
      {},
      element(
        "tr",
        {},
        corner,
        places.map((j) => heading("col", j)),
      ),
    ),
    element("tbody", {}, places.map(row)),
  );
}

function makeTabStop(cell) {
  byId("grid").querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  cell.setAttribute("tabindex", 0);
}
