// The documents, drawn a little at a time as the reader scrolls, so that an archive opens quickly.

const ROWS_AT_A_TIME = 200;
let undrawn = [].values();

const nearEnd = new IntersectionObserver(
  (entries) => entries.at(-1).isIntersecting && drawMore(),
  { rootMargin: "2000px" },
);
addEventListener("beforeprint", () => drawMore(Infinity));

function drawDocuments(shown, filter) {
  byId("documents").replaceChildren();
  undrawn = drawRows(shown, filter);
  drawMore();
}

function drawMore(rows = ROWS_AT_A_TIME) {
  nearEnd.disconnect();
  for (let row = 0; row < rows; row++) {
    if (undrawn.next().done) return;
  }
  nearEnd.observe(byId("end"));
}

function* drawRows(shown, filter) {
  for (const doc of shown) {
    const quotes = doc.quotes.filter(filter.matches);
    const colours = speakerColours(doc);
    const colourOf = (quote) => colours.get(quote.speaker) ?? GREY;
    const card = element("article", "", heading(doc, quotes.length));
    byId("documents").append(card);
    yield;
    const rows = filter.view === "text" ? textRows : quoteRows;
    for (const { content, noted } of rows(doc, quotes, colourOf)) {
      const notes = element("div", "notes", ...noted.map((quote) => note(quote, colourOf(quote))));
      yield card.append(element("div", "row", element("p", "", ...content), notes));
    }
  }
}

function heading(doc, quoteCount) {
  const title = metaField(doc, "title", "headline");
  const link = metaField(doc, "link", "url");
  const name = element(/^https?:\/\//i.test(link) ? "a" : "span", "", title ?? String(doc.id));
  if (name.tagName === "A") Object.assign(name, { href: link, rel: "noreferrer" });
  const facts = [
    metaField(doc, "feed", "source"),
    metaField(doc, "author"),
    metaField(doc, "date", "published")?.replace(/T\d\d:.*/, ""),
    counted(quoteCount, "quote"),
  ];
  name.title = doc.id;
  return element("header", "", element("h2", "", name), element("p", "", facts.filter(Boolean).join(" · ")));
}

function* quoteRows(doc, quotes, colourOf) {
  const slice = slicer(doc.text);
  for (const quote of quotes) {
    const pieces = quote.spans.map((span) => marked("quote", quote, slice(...span), colourOf));
    const content = pieces.flatMap((piece, index) => (index ? [" ", piece] : [piece]));
    yield { content: quote.type === "direct" ? ["“", ...content, "”"] : content, noted: [quote] };
  }
}

function* textRows(doc, quotes, colourOf) {
  const slice = slicer(doc.text);
  const marks = quotes.flatMap(marksOf).sort((a, b) => a.start - b.start);
  let next = 0;
  for (let [position, stop] of doc.paragraphs) {
    const content = [];
    const noted = new Set();
    for (; next < marks.length && marks[next].start < stop; next++) {
      const { role, quote, start, end } = marks[next];
      const [from, to] = [Math.max(start, position), Math.min(end, stop)];
      if (from < to) {
        content.push(slice(position, from), marked(role, quote, slice(from, to), colourOf));
        position = to;
      }
      if (role === "quote") noted.add(quote);
      if (end > stop) break;
    }
    yield { content: [...content, slice(position, stop)], noted: [...noted] };
  }
}

function marksOf(quote) {
  return [
    ...quote.spans.map(([start, end]) => ({ role: "quote", quote, start, end })),
    ...["source", "cue"].flatMap((role) => (quote[role] ? { role, quote, ...quote[role] } : [])),
  ];
}

function marked(role, quote, text, colourOf) {
  const made = role === "quote" ? element("mark", quote.type, text) : element("span", role, text);
  made.quote = quote;
  return coloured(made, colourOf(quote));
}

function note(quote, colour) {
  const facts = quote.speaker ? [`${Math.round(100 * quote.confidence)}%`, quote.evidence] : [];
  const made = element(
    "div",
    quote.speaker?.named ? "note" : "note anonymous",
    element("b", "", quote.speaker?.name ?? UNKNOWN.name),
    [quote.type, ...facts].filter(Boolean).join(" · "),
  );
  made.title = quote.speaker?.description ?? "";
  made.quote = quote;
  return coloured(made, colour);
}

// Pointing at a quote, its cue, its source or its note lights up the others.
byId("documents").addEventListener("pointerover", ({ target }) => {
  const { quote } = target.closest("mark, .source, .cue, .note") ?? {};
  document.querySelectorAll(".lit").forEach((part) => part.classList.remove("lit"));
  if (!quote) return;
  for (const part of target.closest("article").querySelectorAll("mark, .source, .cue, .note")) {
    if (part.quote === quote) part.classList.add("lit");
  }
});
