// The keyboard, and the help that lists its keys.

const KEYS = new Map([
  ["n", () => step(1)],
  ["p", () => step(-1)],
  ["u", undo],
  ["/", () => searchField.select()],
  ["?", openHelp],
]);
// These need the focus on a quote, so that a stray key changes nothing.
const QUOTE_KEYS = new Map([
  ...[0, 1, 2].map((index) => [
    String(index + 1),
    (quote) => quote.candidates[index] && decide(quote, quote.candidates[index].speaker.name),
  ]),
  ["x", (quote) => decide(quote, NO_QUOTE)],
  ["t", showInText],
]);

const quoteAt = (node) => node.closest("#rows > *")?.row.quote ?? quoteById.get(node.dataset.quote);

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, #search")) return;
  const quote = quoteAt(target);
  const act = KEYS.get(key) ?? (quote && isInSight(quote) && !event.repeat && QUOTE_KEYS.get(key));
  if (!act) return;
  event.preventDefault();
  act(quote);
});

sheet.addEventListener("focusin", ({ target }) => {
  const quote = quoteAt(target);
  if (quote && quote.id !== state.quote) setCurrent(quote);
});

function openHelp() {
  const used = new Set([CORRECTION, ...quotes.map((quote) => quote.found.evidence)]);
  EVIDENCE.forEach((entry, word) => (entry.hidden = !used.has(word)));
  byId("sure").textContent = SURE;
  byId("help").showModal();
}

byId("open-help").onclick = openHelp;
