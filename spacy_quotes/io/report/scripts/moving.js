// Going from quote to quote.

const LEAD_IN = 0.3; // of the screen, which shows what comes before a quote

function isOnScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > topEdge() && top < innerHeight;
}

// In the queue, a quote also stands faintly in the context of others.
const ownParts = (quote) =>
  partsOf(quote.id).filter((part) => !(selection.isQueue && part.matches(".faint")));
const isInSight = (quote) => Boolean(quote) && ownParts(quote).some(isOnScreen);

function setCurrent(quote) {
  setState({ quote: quote.id });
  sheet.querySelectorAll(".current").forEach((part) => part.classList.remove("current"));
  ownParts(quote).forEach((part) => part.classList.add("current"));
  drawPosition();
}

// The page stays still if the quote is in plain sight, unless the reader arrives from `afar`.
function goTo(quote, { focus = true, afar = !ownParts(quote).length } = {}) {
  if (afar) drawAt({ doc: quote.doc, start: quote.start, pixels: 0 });
  setCurrent(quote);
  const parts = ownParts(quote);
  const note = parts.find((part) => part.matches(".note"));
  if (!note) return;
  const first = parts.find((part) => part.matches("mark")) ?? note;
  if (selection.isQueue) scrollToShow(note.closest("section"), 0);
  else if (afar || !isWhole(first) || !isWhole(note)) scrollToShow(first, LEAD_IN);
  if (focus) note.focus({ preventScroll: true });
  recordPlace();
}

function isWhole(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return top >= topEdge() && bottom <= innerHeight;
}

function scrollToShow(node, leadIn) {
  scrollBy(0, topOf(node) - topEdge() - leadIn * (innerHeight - topEdge()));
  drawNear();
}

// It starts from the screen, if the reader has scrolled away from the current quote.
function step(direction, options) {
  notePlace();
  const { listed, indexOf } = selection;
  const current = quoteById.get(state.quote);
  const isFromCurrent = isInSight(current) && (indexOf.has(current) || !selection.isQueue);
  const row = topNode()?.row;
  if (!row) return;
  const from = isFromCurrent ? current : (row.quote ?? row);
  const index = indexOf.get(from) ?? firstWhere(listed, (quote) => !isBefore(quote, from));
  const passed = isFromCurrent && indexOf.has(current) ? 1 : 0;
  const target = listed[direction < 0 ? index - 1 : index + passed];
  if (target) return goTo(target, options);
  const side = direction < 0 ? "earlier" : "later";
  say(`There is no ${side} quote${selection.narrows ? " with these filters" : ""}.`);
}

function enterQuotes() {
  const current = quoteById.get(state.quote);
  if (isInSight(current)) goTo(current);
  else step(1);
}

function showInText(quote) {
  setCurrent(quote);
  const isListed = selection.matching.includes(quote) || !selection.narrows;
  change({ view: "text", at: writePlace(quote), ...(isListed ? {} : NO_FILTERS) });
  goTo(quote, { afar: true });
}

// Between the text and the list, the current quote stays in sight.
function showView(view) {
  if (view === state.view) return;
  const current = quoteById.get(state.quote);
  const follows = isInSight(current) && ![view, state.view].includes("doubtful");
  change({ view });
  if (follows && !isInSight(current)) goTo(current, { focus: false });
}
