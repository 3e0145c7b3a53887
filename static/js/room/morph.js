// Makes a DOM tree match new HTML in place, so that focus, scrolling and running animations survive a push.
// An element with data-keep belongs to a script, and is left as it is.

import { Idiomorph } from "../../vendor/idiomorph-0.8.0/idiomorph.min.js";

const isKept = (node) => node.hasAttribute?.("data-keep");
const callbacks = {
  beforeNodeMorphed: (node, wanted) => !(isKept(node) && isKept(wanted)),
  // The player opens and closes a <details>. Give it an id, so that it is the same element after a push.
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.nodeName === "DETAILS"),
};

export function morph(parent, html) {
  Idiomorph.morph(parent, html, { morphStyle: "innerHTML", callbacks });
}

// Each element of the HTML is the new form of the page's element with the same id.
export function morphById(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const part of [...parts.content.children]) Idiomorph.morph(document.getElementById(part.id), part, { callbacks });
}
