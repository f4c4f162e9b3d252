// The side panel: a bar a person, and the filters.

const FIRST_BARS = 8;
const panel = byId("panel");
const typeBoxes = [...byId("types").querySelectorAll("input")];

// As many as the reader has asked to see stay in sight.
const shownIn = (list, least) => Math.max(list.childElementCount, least);

function drawPanel() {
  const total = quotes.filter((quote) => !quote.verdict.rejected).length;
  byId("totals").textContent =
    `${counted(total, "quote")} in ${counted(documents.length, "document")}`;
  typeBoxes.forEach((box) => (box.checked = selection.types.includes(box.value)));
  byId("least").value = selection.least;
  byId("least-shown").textContent = leastShown(selection.least);
  byId("corrected").checked = Boolean(state.corrected);
  drawChart();
  drawContents();
}

const leastShown = (least) => (least ? `${least}% or more` : "any");

function drawChart() {
  const counts = Map.groupBy(
    selection.charted.filter(({ verdict }) => !verdict.rejected),
    ({ verdict }) => personOf(verdict),
  );
  const { person: chosen, search } = selection;
  if (chosen && !counts.has(chosen)) counts.set(chosen, []);
  const size = (person) => counts.get(person).length;
  const sought = new Set(
    [...counts.keys()].filter((person) => search.typed && search.isIn(namesOf(person))),
  );
  const ranked = [...counts.keys()]
    .filter((person) => !person.pooled)
    .sort((a, b) => sought.has(b) - sought.has(a) || size(b) - size(a) || a.rank - b.rank);
  const longest = ranked.reduce((most, person) => Math.max(most, size(person)), 1);
  const draw = (person) => bar(person, counts.get(person), longest);
  const count = shownIn(byId("chart"), FIRST_BARS);
  // The chosen person takes the last bar if they would be out of sight.
  if (ranked.indexOf(chosen) >= count)
    ranked.splice(count - 1, 0, ...ranked.splice(ranked.indexOf(chosen), 1));
  refillSome(byId("chart"), byId("more-people"), ranked, count, draw);
  refill(byId("pools"), [UNNAMED, UNKNOWN].filter((pool) => counts.has(pool)).map(draw));
}

// The unnamed are many people, so they are counted but have no bar to dwarf the others.
function bar(person, own, longest) {
  const ofType = Map.groupBy(own, (quote) => quote.type);
  const parts = TYPES.filter((type) => ofType.has(type)).map((type) => {
    const part = element("i", type);
    part.style.width = `${(100 * ofType.get(type).length) / longest}%`;
    return part;
  });
  const made = button(
    !person.named && "anonymous",
    () => choosePerson(person),
    element("span", "who", element("b", "", person.name), " ", roleOf(person)),
    element("span", "count", number(own.length)),
    !person.pooled && element("span", "bar", ...parts),
  );
  const where = counted(new Set(own.map((quote) => quote.doc)).size, "document");
  made.title = dotted(
    `${person.name}: ${counted(own.length, "quote")} in ${where}`,
    aboutOf(person),
  );
  made.setAttribute("aria-pressed", person === selection.person);
  return coloured(element("li", "", made), barColour(person));
}

function choosePerson(person) {
  if (person === selection.person) return change({ person: "" });
  closePanel();
  change({ person: person.key });
  if (selection.listed.length) goTo(selection.listed[0]);
}

// At phone width the panel lies over the page.
const closePanel = () => panel.togglePopover(false);

byId("types").onchange = () =>
  change({
    types: typeBoxes
      .filter((box) => box.checked)
      .map((box) => box.value)
      .join(),
  });
byId("least").oninput = ({ target }) =>
  (byId("least-shown").textContent = leastShown(Number(target.value)));
byId("least").onchange = ({ target }) => change({ least: target.value }, "least");
byId("corrected").onchange = ({ target }) => change({ corrected: target.checked ? "yes" : "" });
byId("add-to-file").onclick = () => byId("earlier-file").click();
byId("earlier-file").onchange = async ({ target }) => {
  closePanel();
  if (target.files.length) await saveWithEarlier(target.files[0]);
  target.value = "";
  drawToolbar();
};
