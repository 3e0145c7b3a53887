// The reactions at a reveal. They have a socket of their own, which opens at the first reveal that offers them.

import { Connection } from "./connection.js";
import { morph } from "./morph.js";
import { room } from "./room.js";

const bar = () => document.querySelector(".reactions");
let connection = null;
let latest = null;

function show() {
  if (bar() && latest?.blank) morph(bar(), bar().dataset.lot === latest.lot ? latest.html : latest.blank);
}

function connect() {
  connection?.close();
  connection = new Connection(null, {
    path: `/ws${location.pathname}reactions/`,
    onView(view) {
      latest = view;
      show();
    },
  });
}

room.onView(() => (bar() && !connection ? connect() : show()));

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
  else if (body.has("muted")) connect();
});
