"use strict";
// The records, and their speakers gathered across documents.

const TYPES = ["direct", "mixed", "indirect"];
const COLOURS = document.body.dataset.colours.split(" ");
const GREY = document.body.dataset.noSpeaker;

const records = Array.from(document.querySelectorAll("script.record"), (script) =>
  JSON.parse(script.textContent),
);
const failures = records.filter((record) => "error" in record);
const documents = records.filter((record) => !("error" in record));

// A voice is a bar of the chart. "A spokesman" is someone else in each document, so the
// unnamed share one.
const UNNAMED = { name: "Unnamed sources", colour: GREY, anonymous: true, total: 0 };
const UNKNOWN = { name: "No known speaker", colour: GREY, anonymous: true, total: 0 };
const voices = [...gatherVoices(), UNNAMED, UNKNOWN];

function gatherVoices() {
  const named = new Map();
  for (const doc of documents) {
    const speakers = new Map(doc.speakers.map((speaker) => [speaker.id, speaker]));
    for (const quote of doc.quotes) {
      const speaker = (quote.speaker &&= speakers.get(quote.speaker.id));
      if (speaker?.named && !named.has(speaker.name)) {
        named.set(speaker.name, { name: speaker.name, total: 0 });
      }
      quote.voice = !speaker ? UNKNOWN : speaker.named ? named.get(speaker.name) : UNNAMED;
      quote.voice.total += 1;
      if (speaker?.named) quote.voice.description ||= speaker.description;
    }
  }
  const ranked = [...named.values()].sort((a, b) => b.total - a.total);
  ranked.forEach((voice, rank) => (voice.rank = rank));
  return ranked;
}

// The most quoted keep their colour everywhere. The rest take one that is free in the document.
function speakerColours(doc) {
  const ranks = new Map();
  for (const { speaker, voice } of doc.quotes) {
    if (speaker) ranks.set(speaker, voice.rank ?? voices.length);
  }
  const colours = new Map();
  let free = [...COLOURS];
  for (const [speaker, rank] of [...ranks].sort((a, b) => a[1] - b[1])) {
    if (!free.length) free = [...COLOURS];
    const own = COLOURS[rank % COLOURS.length];
    const colour = speaker.named && free.includes(own) ? own : free.at(-1);
    colours.set(speaker, colour);
    free = free.filter((other) => other !== colour);
  }
  return colours;
}

// Offsets count characters, and JavaScript counts an emoji as two.
function slicer(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (start, end) => text.slice(start, end);
  const characters = Array.from(text);
  return (start, end) => characters.slice(start, end).join("");
}

function metaField(doc, ...names) {
  const keys = Object.keys(doc.meta);
  const values = names.map((name) => doc.meta[keys.find((key) => key.toLowerCase() === name)]);
  return values.find((value) => value && typeof value !== "object")?.toString();
}
