// What is always in sight: the views, the search, the active filters, next and previous, and Save.

const TYPING_PAUSE = 200; // milliseconds
const searchField = byId("search");
let typingTimer;

function drawToolbar() {
  for (const tab of byId("views").children)
    tab.setAttribute("aria-pressed", tab.value === state.view);
  byId("doubts").textContent = number(
    selection.matching.filter(({ verdict }) => isDoubtful(verdict)).length,
  );
  if (searchField.value !== state.search && !typingTimer) searchField.value = state.search;
  drawChips();
  drawPosition();
  const corrections = quotes.filter(isCorrected).length;
  byId("save").hidden = byId("keeping").hidden = !corrections && !hasUnsaved();
  refill(byId("save"), [
    `Save ${number(corrections)}`,
    element("span", "wide", corrections === 1 ? " correction" : " corrections"),
  ]);
  byId("save").classList.toggle("unsaved", hasUnsaved());
}

function drawChips() {
  const { search, person, types, least } = selection;
  const labels = {
    search: search.typed && `“${search.typed}”`,
    person: person?.name,
    types:
      state.types !== NO_FILTERS.types && (state.types ? `Only ${types.join(" and ")}` : "No type"),
    least: least && `Confidence ${leastShown(least)}`,
    corrected: state.corrected && "Corrected",
  };
  const chips = Object.entries(labels)
    .filter(([, label]) => label)
    .map(([key, label]) => {
      const chip = button(
        "chip",
        () => removeFilters({ [key]: NO_FILTERS[key] }),
        element("span", "", label),
      );
      chip.setAttribute("aria-label", `Remove the filter ${label}`);
      return chip;
    });
  refill(byId("chips"), [
    ...chips,
    chips.length > 1 && button("link", () => removeFilters(NO_FILTERS), "Clear all"),
  ]);
}

function removeFilters(changes) {
  change(changes);
  if (!byId("chips").contains(document.activeElement))
    (byId("chips").lastChild ?? byId("next")).focus();
}

function drawPosition() {
  const { listed, indexOf } = selection;
  const index = indexOf.get(quoteById.get(state.quote));
  byId("position").textContent =
    index === undefined
      ? counted(listed.length, "quote")
      : `${number(index + 1)} of ${number(listed.length)}`;
}

function runSearch() {
  clearTimeout(typingTimer);
  typingTimer = undefined;
  if (searchField.value === state.search) return;
  change({ search: searchField.value }, "search");
  if (selection.search.typed && selection.listed.length)
    goTo(selection.listed[0], { focus: false });
}

searchField.oninput = () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(runSearch, TYPING_PAUSE);
};
searchField.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  runSearch();
  enterQuotes();
};
byId("views").onclick = ({ target }) =>
  target.closest("button") && showView(target.closest("button").value);
byId("previous").onclick = () => step(-1, { focus: false });
byId("next").onclick = () => step(1, { focus: false });
byId("skip").onclick = enterQuotes;
byId("save").onclick = () => {
  saveCorrections();
  drawToolbar();
};
