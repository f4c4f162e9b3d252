// The list of documents and chapters.

const FIRST_ENTRIES = 80;

// With a filter, it lists those that have such a quote, and those whose title is searched for.
function drawContents() {
  const counts = new Map();
  for (const { doc, start } of selection.matching) {
    for (const part of [doc, chapterAt(doc, start)]) counts.set(part, (counts.get(part) ?? 0) + 1);
  }
  const { narrows, search } = selection;
  const entries = documents
    .flatMap((doc) => [
      { doc, part: doc, start: HEADING },
      ...doc.chapters.map((part) => ({ doc, part, start: part.start })),
    ])
    .filter(
      ({ part }) =>
        !narrows ||
        counts.has(part) ||
        (search.typed && search.isIn((part.folded ??= fold(part.title)))),
    );
  const draw = (entry) => drawEntry(entry, counts.get(entry.part) ?? 0);
  const count = shownIn(byId("contents"), FIRST_ENTRIES);
  refillSome(byId("contents"), byId("more-contents"), entries, count, draw);
  markContents();
}

function drawEntry(entry, count) {
  const made = button(
    entry.part !== entry.doc && "chapter",
    () => openEntry(entry, count),
    element("span", "who", entry.part.title),
    element("span", "count", number(count)),
  );
  made.title = `${entry.part.title}: ${counted(count, "quote")}`;
  return element("li", "", Object.assign(made, { leadsTo: entry.part }));
}

function openEntry(entry, count) {
  closePanel();
  const view = selection.isQueue || !count ? "text" : state.view;
  change({ view, at: writePlace(entry), quote: "", ...(count ? {} : NO_FILTERS) });
  Object.assign(topNode(), { tabIndex: -1 }).focus({ preventScroll: true });
}

function markContents() {
  const place = !selection.isQueue && (readPlace(state.at) ?? rows[0]);
  const part = place && (chapterAt(place.doc, place.start) ?? place.doc);
  for (const entry of byId("contents").querySelectorAll("button"))
    entry.setAttribute("aria-current", entry.leadsTo === part);
}
