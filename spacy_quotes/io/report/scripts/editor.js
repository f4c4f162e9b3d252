// Changing a quote's speaker, or rejecting it.

const MOST_CHOICES = 200;
const editor = byId("editor");
let edited;

function openEditor(quote) {
  edited = quote;
  const { evidence, guess, percent } = quote.verdict;
  const to = !edits.has(quote) && quote.addressee && `, to ${quote.addressee.name}`;
  const sureness = guess && !isCorrected(quote) && ` (${percent}%)`;
  const verdict = element("b", "", verdictName(quote.verdict), sureness, to, ". ");
  const text = pieces(quote, (start, end) => quote.doc.text.slice(start, end));
  refill(byId("editor-quote"), text);
  refill(byId("editor-why"), [verdict, meaningOf(evidence) ?? evidence]);
  byId("editor-name").value = "";
  byId("reject").hidden = quote.verdict === REJECTED;
  byId("undo").hidden = !edits.has(quote);
  drawChoices();
  editor.showModal();
  byId("editor-choices").scrollTop = 0;
  // On a phone, the field would bring up a keyboard over the choices.
  const hasKeyboard = matchMedia("(pointer: fine)").matches;
  (hasKeyboard ? byId("editor-name") : editor.querySelector("button")).focus({
    preventScroll: true,
  });
  const part = partsOf(quote.id).find(isOnScreen);
  if (part && isCovered(part)) scrollBy(0, topOf(part) - (topEdge() + topOf(editor)) / 2);
}

function isCovered(part) {
  const [own, cover] = [part.getBoundingClientRect(), editor.getBoundingClientRect()];
  return own.left < cover.right && own.bottom > cover.top;
}

// The candidates, then those who speak nearest, then people of other documents and a new name.
function drawChoices() {
  const { doc, start, candidates } = edited;
  const typed = byId("editor-name").value.toWellFormed().trim().replace(/\s+/g, " ");
  const search = new Search(typed);
  const nearest = doc.quotes.toSorted(
    (a, b) => Math.abs(a.start - start) - Math.abs(b.start - start),
  );
  const own = new Set([
    ...[...candidates, ...nearest.map((quote) => quote.verdict)].map((each) => each.speaker),
    ...doc.speakers.values(),
  ]);
  own.delete(undefined);
  const present = new Set([...own].map((speaker) => speaker.person));
  const elsewhere = typed
    ? [...people.values()].filter((person) => person.named && !present.has(person))
    : [];
  const isTyped = (who) => nameKey(who.name) === nameKey(typed);
  const isNamed = (who) => search.isIn(fold(who.name));
  const found = [...own, ...elsewhere]
    .filter((who) => search.isIn(namesOf(who), namesOf(who.person ?? who)))
    .sort((a, b) => isTyped(b) - isTyped(a) || isNamed(b) - isNamed(a));
  const choices = found.slice(0, MOST_CHOICES).map((speaker) => {
    const made = choice(edited, candidates.find((each) => each.speaker === speaker) ?? { speaker });
    made.append(element("small", "", aboutOf(speaker)));
    return made;
  });
  const isNew = typed && !found.some(isTyped);
  refill(byId("editor-choices"), [
    ...choices,
    isNew &&
      button(
        "choice",
        () => decide(edited, { name: typed }),
        element("b", "", `New speaker: ${typed}`),
      ),
  ]);
}

function choice(quote, { speaker, percent }, key) {
  const made = button(
    "choice",
    () => decide(quote, { name: speaker.name }),
    key && element("kbd", "", String(key)),
    element("b", "", speaker.name),
    percent !== undefined && element("span", "", `${percent}%`),
  );
  made.setAttribute("aria-pressed", isCorrected(quote) && quote.verdict.speaker === speaker);
  return coloured(made, speaker.person ? colourOf(quote.doc, speaker) : summary.grey);
}

// Without an `edit`, the quote's correction is taken back. The queue goes on to the next quote.
function decide(quote, edit) {
  const isQueued =
    selection.isQueue && (!editor.open || quote.id === state.quote) && selection.indexOf.has(quote);
  editor.close();
  correct(quote, edit);
  showChange(quote);
  const next =
    isQueued &&
    edit &&
    selection.listed.slice(selection.indexOf.get(quote)).find((each) => !edits.has(each));
  const target = next || (isQueued || !selection.isQueue ? quote : quoteById.get(state.quote));
  if (target) goTo(target);
}

function undo() {
  const quote = undoLast();
  if (!quote) return say("There is no change to undo.");
  showChange(quote);
  goTo(quote);
}

function showChange(quote) {
  redrawRows(
    [...sheet.children]
      .filter(({ row }) => row.doc === quote.doc)
      .filter((node) => partsOf(quote.id, node).length),
  );
  selection.count();
  drawControls();
  say(`${edits.has(quote) ? "Corrected" : "Undone"}: ${verdictName(quote.verdict)}`);
}

byId("editor-name").oninput = drawChoices;
byId("reject").onclick = () => decide(edited, {});
byId("undo").onclick = () => decide(edited);
editor.onkeydown = (event) => {
  const stops = [byId("editor-name"), ...byId("editor-choices").children];
  const index = stops.indexOf(event.target);
  if (
    event.isComposing ||
    !["ArrowDown", "ArrowUp", ...(index ? [] : ["Enter"])].includes(event.key)
  )
    return;
  event.preventDefault();
  if (event.key !== "Enter")
    stops[Math.max(index + (event.key === "ArrowDown" ? 1 : -1), 0)]?.focus();
  else if (stops[0].value.trim()) stops[1].click();
};

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
}

sheet.addEventListener("click", ({ target }) => {
  const part = target.closest("mark, .note");
  // Someone who has selected words wants to copy them.
  if (!part || (part.matches("mark") && !getSelection().isCollapsed)) return;
  const quote = quoteById.get(part.dataset.quote);
  if (part.matches("mark") && state.view === "quotes") return showInText(quote);
  if (!(selection.isQueue && part.matches(".faint"))) setCurrent(quote);
  openEditor(quote);
});
