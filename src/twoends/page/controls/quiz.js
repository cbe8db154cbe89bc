// The quiz: the next cell stays empty until someone gives its value.

// What is half typed stays until the question changes.
let askedLast = null;

function drawQuiz(focus) {
  const isAsking = Boolean(focus?.isAsked);
  byId("quiz-mode").setAttribute("aria-pressed", state.quiz);
  byId("quiz").hidden = !isAsking;
  byId("number-answer").hidden = state.view === "move";
  byId("side-answer").hidden = state.view !== "move";
  byId("resume").hidden = !(state.quiz && state.cell && state.step < lastStep());
  if (isAsking) {
    const name = TABLE_NAMES[state.view];
    byId("question").textContent = say(name ? "quiz.number" : "quiz.side", { name, ...focus });
  }
  const question = String([state.row, state.view, state.step]);
  if (question !== askedLast) byId("answer").value = "";
  askedLast = question;
  byId("feedback").className = state.feedback?.key === "quiz.right" ? "right" : "";
  announce("feedback", state.feedback ? feedbackText(state.feedback) : "");
}

function feedbackText({ key, value, marks, ...fields }) {
  const isSide = typeof value === "string";
  const answer = isSide ? say(`quiz.${value}`) : value;
  const sentence = say(isSide ? `${key}Side` : key, { ...fields, value: answer });
  if (!marks) return sentence;
  const score = { right: marks.filter(Boolean).length, asked: marks.length };
  return `${sentence} ${say("quiz.over", score)}`;
}

/** Fill the cell that was asked for, and say what it holds; after the last, how the quiz went. */
function settle(key) {
  const [i, j] = state.table.order[state.step];
  const quizMarks = [...state.quizMarks, key === "quiz.right" && !state.wasWrong];
  const isOver = state.step + 1 === lastStep();
  const value = VIEWS[state.view](state.table, i, j);
  const feedback = { key, i, j, value, marks: isOver && quizMarks };
  const keepsFocus = state.view === "move" && !isOver;
  stepTo(state.step + 1, { feedback, quizMarks, focus: !keepsFocus && "table" });
}

function judge(value) {
  const expected = VIEWS[state.view](state.table, ...state.table.order[state.step]);
  if (value === expected) return settle("quiz.right");
  const focus = state.view !== "move" && "answer";
  return update({ wasWrong: true, feedback: { key: "quiz.wrong", value }, focus });
}

function judgeTypedAnswer(event) {
  event.preventDefault();
  const value = readInteger(byId("answer").value);
  if (value === undefined) update({ feedback: { key: "quiz.notInteger" }, focus: "answer" });
  else judge(value);
  // The next try replaces this one. `select` would also take the focus.
  byId("answer").setSelectionRange(0, byId("answer").value.length);
}

const ask = (step, changes) => stepTo(step, { quiz: true, focus: "answer", ...changes });

function wireQuiz() {
  onClick("quiz-mode", () =>
    state.quiz ? go({ quiz: false }) : ask(state.step % lastStep(), { quizMarks: [] }),
  );
  onClick("resume", () => ask(state.step));
  onClick("give-up", () => settle("quiz.shown"));
  byId("number-answer").addEventListener("submit", judgeTypedAnswer);
  onClickWithin("side-answer", "button", ({ value }) => judge(value));
}
