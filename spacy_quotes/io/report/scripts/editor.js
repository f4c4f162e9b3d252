// The dialog in which a quote's speaker is chosen.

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
  const first = hasKeyboard ? byId("editor-name") : editor.querySelector("button");
  first.focus({ preventScroll: true });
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
  const offered = oneOfEachName(found, (who) => who.name).slice(0, MOST_CHOICES);
  const choices = offered.map((speaker) => {
    const made = choice(edited, candidates.find((each) => each.speaker === speaker) ?? { speaker });
    made.append(element("small", "", aboutOf(speaker)));
    return made;
  });
  const isNew = typed && !found.some(isTyped);
  refill(byId("editor-choices"), [
    ...choices,
    isNew &&
      button("choice", () => decide(edited, typed), element("b", "", `New speaker: ${typed}`)),
  ]);
}

function choice(quote, { speaker, percent }, key) {
  const made = button(
    "choice",
    () => decide(quote, speaker.name),
    key && element("kbd", "", String(key)),
    element("b", "", speaker.name),
    percent !== undefined && element("span", "", `${percent}%`),
  );
  made.setAttribute("aria-pressed", isCorrected(quote) && quote.verdict.speaker === speaker);
  return coloured(made, speaker.person ? colourOf(quote.doc, speaker) : summary.grey);
}

byId("editor-name").oninput = drawChoices;
byId("reject").onclick = () => decide(edited, NO_QUOTE);
byId("undo").onclick = () => decide(edited);
byId("editor-name").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.target.value.trim()) byId("editor-choices").firstChild.click();
};
editor.onkeydown = (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!direction || event.isComposing) return;
  event.preventDefault();
  const stops = [byId("editor-name"), ...byId("editor-choices").children];
  stops[Math.max(stops.indexOf(event.target) + direction, 0)]?.focus();
};

// A click beside a dialog closes it.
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
