// Makes a DOM tree match new HTML in place, so that focus, scrolling and running animations survive a push.
// An element with data-keep belongs to a script, and is left as it is.

export function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(parent, template.content);
}

const matches = (old, wanted) => old.nodeName === wanted.nodeName && old.id === wanted.id;

function morphChildren(parent, model) {
  let cursor = parent.firstChild;
  for (const wanted of [...model.childNodes]) {
    // Only an element with an id is worth looking ahead for; what lies before it has gone.
    let match = cursor;
    while (match && wanted.id && !matches(match, wanted)) match = match.nextSibling;
    if (!match || !matches(match, wanted)) match = nextUnnamed(cursor, wanted);
    if (!match) {
      parent.insertBefore(wanted, cursor);
      continue;
    }
    while (cursor !== match) cursor = removeAndStep(cursor);
    cursor = match.nextSibling;
    morphNode(match, wanted);
  }
  while (cursor) cursor = removeAndStep(cursor);
}

// Steps over white space, which comes and goes with template conditions.
function nextUnnamed(cursor, wanted) {
  const next = cursor?.nodeType === Node.TEXT_NODE ? cursor.nextSibling : null;
  return next && matches(next, wanted) ? next : null;
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morphNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep") && wanted.hasAttribute("data-keep")) return;
  for (const { name } of [...node.attributes]) {
    const openedByPlayer = name === "open" && node.nodeName === "DETAILS";
    if (!wanted.hasAttribute(name) && !openedByPlayer) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
