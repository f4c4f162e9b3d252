// From the records to documents, quotes, speakers and people.
//
// A speaker belongs to one document. A person is a bar of the chart, and joins speakers.
// A verdict says who speaks a quote: `found` is the record's, and `verdict` has any correction.

const TYPES = ["direct", "mixed", "indirect"];
const SURE = 80; // percent, below which a quote is doubtful
const CORRECTION = "correction";
const REJECTED = { rejected: true, percent: 100, evidence: CORRECTION };

const UNNAMED = { key: "(unnamed)", name: "Unnamed sources", aliases: [], pooled: true };
const UNKNOWN = { key: "(unknown)", name: "No known speaker", aliases: [], pooled: true };
const people = new Map([UNNAMED, UNKNOWN].map((person) => [person.key, person]));

const summary = JSON.parse(byId("summary").textContent);
const failures = [];
const documents = [];
for (const script of document.querySelectorAll("script.record")) {
  const record = JSON.parse(script.textContent);
  script.remove();
  if ("error" in record) failures.push(record.error);
  else documents.push(readDocument(record, documents.length));
}
for (const fields of summary.people) {
  const person = addPerson(fields);
  for (const [doc, id] of fields.places) documents[doc].speakers.get(id).person = person;
}
const peopleByName = Map.groupBy(people.values(), (person) => person.named && nameKey(person.name));
for (const doc of documents) {
  for (const speaker of doc.speakers.values()) speaker.person ??= personCalled(speaker);
}
const quotes = documents.flatMap((doc) => doc.quotes);
const quoteById = new Map(quotes.map((quote) => [quote.id, quote]));

const personOf = ({ speaker }) => speaker?.person ?? UNKNOWN;
const isDoubtful = (verdict) => !verdict.rejected && (!verdict.speaker || verdict.percent < SURE);
const isCorrected = (quote) => quote.verdict.evidence === CORRECTION;
const roleOf = ({ description, organization }) =>
  description?.includes(organization)
    ? description
    : [description, organization].filter(Boolean).join(", ");

// A correction holds only a name, so two speakers called "a spokesman" are one choice.
function oneOfEachName(list, nameOf) {
  return [...Map.groupBy(list, nameOf).values()].map(([first]) => first);
}

function aboutOf(who) {
  return dotted(roleOf(who), who.pronouns, who.aliases.length && `also ${who.aliases.join(", ")}`);
}

function namesOf(who) {
  return (who.names ??= who.pooled ? "" : fold([who.name, ...who.aliases, roleOf(who)].join(" ")));
}

// The key stands in the page's address, and tells namesakes apart.
function addPerson(fields) {
  let key = fields.name;
  for (let count = 2; people.has(key); count++) key = `${fields.name} (${count})`;
  people.set(key, { ...fields, key, rank: people.size - 2 });
  return people.get(key);
}

// For someone whom the joining has left out: a mere candidate, or one whom a correction brings in.
function personCalled(speaker) {
  if (!speaker.named) return documents.length === 1 ? addPerson(speaker) : UNNAMED;
  const key = nameKey(speaker.name);
  // Of two namesakes, neither is known to be meant.
  if (peopleByName.get(key)?.length !== 1) peopleByName.set(key, [addPerson(speaker)]);
  return peopleByName.get(key)[0];
}

function readDocument(record, number) {
  const { page, text } = record;
  const at = offsetsOf(text);
  const listed = [...record.speakers, ...(record.others ?? [])];
  const doc = {
    ...page,
    number,
    text,
    title: page.title ?? page.id,
    paragraphs: page.paragraphs.map((span) => span.map(at)),
    chapters: page.chapters.map(({ title, start }, n) => ({
      title: title || `Section ${n + 1}`,
      start: at(start),
    })),
    speakers: new Map(listed.map((each) => [each.id, { ...each }])),
  };
  doc.quotes = [
    ...record.quotes.map((fields) => readQuote(fields, doc, at)),
    ...(record.rejected ?? []).map((fields) => readQuote(fields, doc, at, REJECTED)),
  ].sort((a, b) => a.start - b.start);
  return doc;
}

function readQuote(fields, doc, at, found) {
  // Rounded down once, so that what is shown is what the filter compares.
  const percent = (confidence) => Math.floor(100 * confidence + 1e-6);
  const speakerOf = (identity) => doc.speakers.get(identity?.id);
  const spanOf = (place) => place && [at(place.start), at(place.end)];
  const spans = fields.spans.map((span) => span.map(at));
  const [start, end] = [spans[0][0], spans.at(-1)[1]];
  const speaker = speakerOf(fields.speaker);
  const candidates = [
    ...(speaker ? [{ speaker, percent: percent(fields.confidence) }] : []),
    ...(fields.candidates ?? [])
      .map((each) => ({ speaker: speakerOf(each), percent: percent(each.confidence) }))
      .filter((each) => each.speaker),
  ];
  const [guess] = candidates;
  found ??= {
    speaker,
    guess: guess?.speaker,
    percent: guess?.percent ?? 0,
    evidence: fields.evidence,
  };
  return {
    id: `${doc.number}.${start}.${end}`,
    doc,
    type: fields.type,
    text: spans.map((span) => doc.text.slice(...span)).join(" "),
    spans,
    start,
    end,
    cue: spanOf(fields.cue),
    source: spanOf(fields.source),
    addressee: speakerOf(fields.addressee),
    candidates: oneOfEachName(candidates, (each) => each.speaker.name),
    found,
    verdict: found,
  };
}

// A record's offsets count characters, and JavaScript counts an emoji as two.
function offsetsOf(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (offset) => offsets[offset];
}

// The first index at which the test holds, given that it holds from there on.
function firstWhere(list, test) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

const chapterAt = (doc, offset) =>
  doc.chapters[firstWhere(doc.chapters, (each) => each.start > offset) - 1];
