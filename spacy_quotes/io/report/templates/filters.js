// The controls, and drawing the page whenever they change.

const BARS_AT_A_TIME = 12;
const form = byId("filters");
const chosenVoices = new Set();
let bars = BARS_AT_A_TIME;

function currentFilter() {
  const controls = form.elements;
  const types = TYPES.filter((type) => controls[type].checked);
  const least = controls.confidence.value / 100;
  const counts = (quote) => types.includes(quote.type) && quote.confidence >= least;
  return {
    view: controls.view.value,
    search: controls.search.value.trim(),
    voices: chosenVoices,
    narrows: least > 0 || types.length < TYPES.length || chosenVoices.size > 0,
    least,
    bars,
    counts,
    matches: (quote) => counts(quote) && (!chosenVoices.size || chosenVoices.has(quote.voice)),
  };
}

function draw() {
  const filter = currentFilter();
  const everything = !filter.narrows && filter.view === "text";
  const shown = everything ? documents : documents.filter((doc) => doc.quotes.some(filter.matches));
  const all = documents.flatMap((doc) => doc.quotes);
  const share = filter.narrows ? `${number(all.filter(filter.matches).length)} of ` : "";
  byId("totals").textContent =
    `${share}${counted(all.length, "quote")} in ${counted(shown.length, "document")}`;
  byId("least").textContent = filter.least ? `${Math.round(100 * filter.least)}% or more` : "any";
  byId("reset").hidden = !filter.narrows;
  byId("empty").hidden = shown.length > 0;
  byId("empty").textContent = filter.narrows ? "No quote passes these filters." : "No quotes.";
  drawChart(filter);
  drawDocuments(shown, filter);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) =>
  target.name === "search" ? drawChart(currentFilter()) : draw(),
);
form.addEventListener("reset", () => {
  const view = form.elements.view.value;
  chosenVoices.clear();
  // The controls are reset only after this event.
  setTimeout(() => {
    form.elements.view.value = view;
    draw();
  });
});
byId("chart").addEventListener("click", ({ target }) => {
  const index = target.closest("button")?.value;
  if (index === undefined) return;
  if (!chosenVoices.delete(voices[index])) chosenVoices.add(voices[index]);
  draw();
  byId("chart").querySelector(`[value="${index}"]`)?.focus();
});
byId("more-speakers").addEventListener("click", () => {
  bars *= 2;
  drawChart(currentFilter());
});

if (failures.length) {
  const details = byId("failures");
  details.hidden = false;
  details.firstChild.textContent = `${counted(failures.length, "document")} failed`;
  failures.forEach((failure) => details.lastChild.append(element("li", "", failure.error)));
}
draw();
