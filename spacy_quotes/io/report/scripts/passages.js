// A stretch of text with its quotes marked, and the notes that stand beside it.

const EVIDENCE = new Map(
  [...byId("evidence").children].map((entry) => [entry.firstChild.textContent, entry]),
);
const meaningOf = (evidence) => EVIDENCE.get(evidence)?.lastChild.textContent;

// The paragraphs between two offsets. A quote that is not `isChosen` is drawn faintly.
function passage(doc, from, to, isChosen) {
  const first = firstWhere(doc.paragraphs, ([, end]) => end > from);
  const stop = firstWhere(doc.paragraphs, ([start]) => start >= to);
  return doc.paragraphs.slice(first, stop).map(([start, end]) => {
    const { content, noted } = marked(doc, Math.max(start, from), Math.min(end, to), isChosen);
    const text = element("p", "", start < from && "… ", ...content, end > to && " …");
    return line(text, ...noted.map((quote) => note(quote, isChosen(quote))));
  });
}

const line = (text, ...notes) => element("div", "line", text, element("div", "notes", ...notes));

function marked(doc, position, stop, isChosen) {
  const content = [];
  const noted = new Set();
  for (const { role, quote, start, end } of marksOf(doc).filter(
    (mark) => mark.start < stop && mark.end > position,
  )) {
    const [from, to] = [Math.max(start, position), Math.min(end, stop)];
    if (role === "quote") noted.add(quote);
    if (from >= to) continue;
    content.push(doc.text.slice(position, from), mark(role, quote, from, to, isChosen(quote)));
    position = to;
  }
  return { content: [...content, doc.text.slice(position, stop)], noted: [...noted] };
}

function marksOf(doc) {
  return (doc.marks ??= doc.quotes
    .flatMap((quote) => [
      ...quote.spans.map(([start, end]) => ({ role: "quote", quote, start, end })),
      ...["source", "cue"]
        .filter((role) => quote[role])
        .map((role) => ({ role, quote, start: quote[role][0], end: quote[role][1] })),
    ])
    .sort((a, b) => a.start - b.start));
}

function mark(role, quote, start, end, isChosen = true) {
  const text = quote.doc.text.slice(start, end);
  const content = isChosen ? selection.search.highlight(text) : [text];
  const made =
    role === "quote" ? element("mark", quote.type, ...content) : element("span", role, ...content);
  // A tag that names someone else is no longer this quote's.
  const isDisowned = role !== "quote" && quote.verdict.guess !== quote.found.guess;
  return isDisowned ? text : dressed(made, quote, isChosen);
}

// Run together, the pieces of a split quote would read as one sentence that nobody said.
function pieces(quote, draw) {
  const parts = quote.spans.flatMap((span, index) => [
    index && element("span", "gap", " […] "),
    draw(...span),
  ]);
  return quote.type === "direct" ? ["“", ...parts, "”"] : parts;
}

function note(quote, isChosen = true) {
  const { guess, percent, evidence, rejected } = quote.verdict;
  const facts = isCorrected(quote) ? ["✓ corrected"] : [guess && `${percent}%`, evidence];
  const made = element(
    "button",
    guess?.named ? "note" : "note anonymous",
    element("b", "", ...selection.search.highlight(verdictName(quote.verdict))),
    element("span", "", dotted(!rejected && quote.type, ...facts)),
  );
  made.title = dotted(guess && roleOf(guess), meaningOf(evidence));
  made.classList.toggle("unknown", !quote.verdict.speaker);
  made.setAttribute("aria-haspopup", "dialog");
  return dressed(made, quote, isChosen);
}

function verdictName({ speaker, guess, rejected }) {
  if (rejected) return "Not a quote";
  return speaker?.name ?? (guess ? `Perhaps ${guess.name}` : UNKNOWN.name);
}

function dressed(made, quote, isChosen) {
  made.dataset.quote = quote.id;
  made.classList.toggle("faint", !isChosen);
  made.classList.toggle("doubtful", isDoubtful(quote.verdict));
  made.classList.toggle("rejected", quote.verdict === REJECTED);
  made.classList.toggle("current", quote.id === state.quote && isChosen);
  return coloured(made, colourOf(quote.doc, quote.verdict.speaker));
}

const partsOf = (id, within = byId("rows")) => [
  ...within.querySelectorAll(`[data-quote="${CSS.escape(id)}"]`),
];

// Pointing at a quote, its cue, its source or its note lights up the others.
byId("rows").addEventListener("pointerover", ({ target }) => {
  const id = target.closest("[data-quote]")?.dataset.quote;
  document.querySelectorAll(".lit").forEach((part) => part.classList.remove("lit"));
  if (id) partsOf(id).forEach((part) => part.classList.add("lit"));
});
