// The reactions at a reveal. The page comes with a blank bar, so a reveal where nobody reacts asks for nothing.

import { morph } from "./morph.js";
import { room } from "./room.js";

const bar = () => document.querySelector(".reactions");
let latest = { blank: document.getElementById("blank-reactions").innerHTML };
let requests = 0;

function show() {
  if (bar()) morph(bar(), bar().dataset.lot === latest.lot ? latest.html : latest.blank);
}

async function refresh() {
  if (!bar()) return;
  const request = ++requests;
  const reply = await fetch(`${location.pathname}reactions/`)
    .then((response) => response.ok && response.json())
    .catch(() => null);
  // A slow answer must not replace a later one.
  if (!reply || request !== requests) return;
  latest = reply;
  show();
}

room.onView(show);
room.onNews(refresh);

document.addEventListener("click", async (event) => {
  const button = event.target.closest(".reactions button");
  if (!button) return;
  const body = new URLSearchParams(new FormData(document.getElementById("room-form")));
  body.set("lot", bar().dataset.lot);
  body.set(button.name, button.value);
  // Muting a second time must not be taken for the same form sent twice.
  body.set("at", Date.now());
  const reply = await fetch(button.formAction, { method: "POST", body }).catch(() => null);
  if (!reply?.ok) room.toast(reply?.status === 409 ? await reply.text() : "That wasn't sent. Try again.");
  else refresh();
});
