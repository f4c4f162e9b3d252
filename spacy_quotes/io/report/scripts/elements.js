"use strict";
// Users' text enters the page only as text nodes and properties, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

function coloured(made, colour) {
  made.style.setProperty("--colour", colour);
  return made;
}

// Fills a list anew. The focus stays at its place in the list, for those who use the keyboard.
function refill(list, children) {
  const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...children.filter(Boolean));
  list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

// Fills a list with its first items, and offers more on a button.
function refillSome(list, more, items, count, draw) {
  refill(list, items.slice(0, count).map(draw));
  more.hidden = items.length <= count;
  more.textContent = `Show more (${number(items.length - count)})`;
  more.onclick = () => {
    refillSome(list, more, items, count * 4, draw);
    list.querySelectorAll("button")[count].focus();
  };
}

const MESSAGE_TIME = 6000;
let messageTimer;

function say(message) {
  byId("message").textContent = message;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (byId("message").textContent = ""), MESSAGE_TIME);
}

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dotted = (...facts) => facts.filter(Boolean).join(" · ");
