// After a game: what each move gave away.

function drawReview(state, game) {
  byId("review").hidden = !game.complete;
  if (!game.complete) return;
  const { table } = state;
  const player = state.against === "person" ? 1 : state.seat;
  const totals = guarantees(table, game, player);

  byId("review").classList.toggle("long", widestOf([...totals, ...table.cards]) > 8);
  byId("verdict").textContent = verdictOf(table, game);
  const slip = game.moves.findIndex((move) => move.lost > 0n && isPerson(state, move.player));
  byId("retry").value = Math.max(slip, 0);
  byId("retry").textContent = say(slip < 0 ? "review.again" : "review.mend", { move: slip + 1 });
  byId("chart-title").textContent = say("chart.title", { player });
  byId("chart-legend").textContent = say("chart.legend", { half: halfText(table.sum(1, table.n)) });
  byId("guarantee-heading").textContent = say("review.guarantee", { player });
  drawChart(byId("chart"), table, game, player);
  fill(
    byId("moves"),
    game.moves.map((move, turn) => moveRow(state, move, turn, totals[turn + 1])),
  );
}

function verdictOf(table, game) {
  const lostBy = (player) =>
    sumOf(game.moves.filter((move) => move.player === player).map((move) => move.lost));
  const first = table.tv(1, table.n);
  const perfect = say("review.perfect", { first, second: table.sum(1, table.n) - first });
  const losses = { first: lostBy(1), second: lostBy(2) };
  const isFlawless = losses.first + losses.second === 0n;
  return `${perfect} ${say(isFlawless ? "review.flawless" : "review.losses", losses)}`;
}

function moveRow(state, move, turn, guarantee) {
  const cell = (name, ...children) => element("td", { class: name }, children);
  const better = say("review.better", { side: sideName(move.best[0]) });
  return element(
    "tr",
    { class: classes({ mistake: move.lost > 0n }) },
    element("th", { scope: "row" }, element("span", {}, String(turn + 1)), playerMark(move.player)),
    cell(
      "card-taken",
      element("b", {}, figure(move.card)),
      element("small", {}, sideName(move.side)),
    ),
    cell(
      "lost",
      element("b", {}, figure(move.lost)),
      move.lost > 0n && element("small", {}, better),
    ),
    cell("guarantee", figure(guarantee)),
    cell("retry", isPerson(state, move.player) && retryButton(turn)),
  );
}

function retryButton(turn) {
  const label = say("review.retryMove", { move: turn + 1 });
  return element(
    "button",
    { type: "button", class: "quiet", value: turn, "aria-label": label, title: label },
    icon("undo"),
    element("span", {}, say("review.retry")),
  );
}
