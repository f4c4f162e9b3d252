// The most quoted keep their colour everywhere. The rest take one that is free in the document.

const MAIN_COLOURS = summary.colours.slice(0, summary.mainColours);
const SPARE_COLOURS = [...MAIN_COLOURS.toReversed(), ...summary.colours.slice(MAIN_COLOURS.length)];

function colourOf(doc, speaker) {
  if (!speaker) return summary.grey;
  if (!doc.colours) {
    doc.colours = new Map();
    const rank = ({ person }) => person.rank ?? people.size;
    [...doc.speakers.values()]
      .sort((a, b) => rank(a) - rank(b))
      .forEach((each) => colourOf(doc, each));
  }
  const owner = speaker.person.pooled ? speaker : speaker.person;
  if (!doc.colours.has(owner)) {
    const taken = new Set(doc.colours.values());
    const free = [MAIN_COLOURS[owner.rank], ...SPARE_COLOURS].find(
      (each) => each && !taken.has(each),
    );
    doc.colours.set(owner, free ?? summary.grey);
  }
  return doc.colours.get(owner);
}

function barColour(person) {
  if (person.pooled) return summary.grey;
  if (documents.length === 1) return colourOf(documents[0], { person });
  return MAIN_COLOURS[person.rank] ?? summary.grey;
}
