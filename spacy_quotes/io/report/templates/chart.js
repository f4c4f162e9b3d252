// Who is quoted most. Each bar is also the filter for its speaker.

const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function drawChart(filter) {
  const tallies = tally(filter);
  const search = withoutAccents(filter.search);
  const found = voices
    .filter((voice) => tallies.has(voice) && withoutAccents(voice.name).includes(search))
    .sort((a, b) => tallies.get(b).total - tallies.get(a).total);
  const named = found.filter((voice) => !voice.anonymous);
  const shown = new Set([
    ...named.slice(0, filter.bars),
    ...filter.voices,
    ...found.filter((voice) => voice.anonymous),
  ]);
  const longest = Math.max(1, ...[...shown].map((voice) => tallies.get(voice)?.total ?? 0));
  byId("chart").replaceChildren(
    ...[...shown].map((voice) => bar(voice, tallies.get(voice) ?? noTally(), longest, filter)),
  );
  byId("more-speakers").hidden = named.length <= filter.bars;
  byId("more-speakers").textContent = `More speakers (${number(named.length - filter.bars)})`;
}

const noTally = () => ({ total: 0, direct: 0, mixed: 0, indirect: 0, documents: new Set() });

function tally(filter) {
  const tallies = new Map();
  for (const doc of documents) {
    for (const quote of doc.quotes.filter(filter.counts)) {
      if (!tallies.has(quote.voice)) tallies.set(quote.voice, noTally());
      const counts = tallies.get(quote.voice);
      counts.total += 1;
      counts[quote.type] += 1;
      counts.documents.add(doc);
    }
  }
  return tallies;
}

function bar(voice, counts, longest, filter) {
  const parts = TYPES.filter((type) => counts[type]).map((type) => {
    const part = element("i", type);
    part.style.width = `${(100 * counts[type]) / longest}%`;
    return part;
  });
  const button = element(
    "button",
    voice.anonymous && "anonymous",
    element("span", "who", element("b", "", voice.name), voice.description),
    element("span", "count", number(counts.total)),
    element("span", "bar", ...parts),
  );
  button.type = "button";
  button.value = voices.indexOf(voice);
  button.title = `${voice.name}: ${counted(counts.total, "quote")} in ${counted(counts.documents.size, "document")}`;
  button.setAttribute("aria-pressed", filter.voices.has(voice));
  return coloured(element("li", "", button), voice.colour ?? COLOURS[voice.rank % COLOURS.length]);
}
