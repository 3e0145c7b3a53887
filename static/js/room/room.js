// The page of any room. A game's own script imports this, and is the only script that the page loads.
//
//   room.state       the latest state: phase, stage, can_act, ready, …
//   room.onView(fn)  calls fn(state, isNewPhase) now and after each push
//   room.onNews(fn)  calls fn(topic) when something beside the room has changed, and fn() after each connection
//   room.send(cmd)   sends a command for the phase on screen; rejects with {code, message}
//
// A button with data-command='{"type": …}' sends that command, and a refusal is shown as a toast.

import "../buttons.js";
import { callPlayer } from "./attention.js";
import { Connection } from "./connection.js";
import { setCountdown } from "./countdown.js";
import { keepingFocus } from "./focus.js";
import { morph, morphById } from "./morph.js";
import { followGroup, watchAwaitedTable } from "./other-tables.js";
import { trackPresence } from "./presence.js";

const TOAST_MS = 4000;
const byId = (id) => document.getElementById(id);
const root = byId("room");
const listeners = [];
const newsListeners = [];
const unanswered = new Map();
let toastTimer;

export const room = {
  state: JSON.parse(byId("room-state").textContent),
  send: (command) => sendOnce({ phase: room.state.phase, ...command }),
  onView(listener) {
    listeners.push(listener);
    listener(room.state, true);
  },
  onNews: (listener) => newsListeners.push(listener),
  toast(message) {
    byId("toast").textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
  },
};

// On a slow network people tap again. A command that is still on its way isn't sent twice.
function sendOnce(command) {
  const key = JSON.stringify(command);
  if (!unanswered.has(key)) unanswered.set(key, connection.send(command).finally(() => unanswered.delete(key)));
  return unanswered.get(key);
}

function show(state, isNewPhase) {
  room.state = state;
  Object.assign(root.dataset, { stage: state.stage, phase: state.phase, canAct: state.can_act, canSit: state.can_sit });
  // Animations start this far in, so that a refresh doesn't replay a reveal.
  if (isNewPhase) root.style.setProperty("--elapsed", `${state.elapsed_ms}ms`);
  setCountdown(state);
  const news = root.querySelector("[data-announce]")?.textContent ?? "";
  if (byId("announcer").textContent !== news) byId("announcer").textContent = news;
}

function receive(state) {
  const isNewPhase = state.phase !== room.state.phase || state.stage !== room.state.stage;
  const wasOffered = byId("rematch-offer");
  morph(byId("live"), state.html);
  morph(byId("seat-menu"), state.seat_menu);
  if (!wasOffered && byId("rematch-offer")) callPlayer("Rematch?");
  show(state, isNewPhase);
  if (isNewPhase) document.dispatchEvent(new Event("screenchange"));
  if (isNewPhase && state.stage === "open" && state.can_act) callPlayer("Your move");
  for (const listener of listeners) listener(state, isNewPhase);
}

// The answer to my own sealed move: only the elements that it can change.
function receiveOwnPart(html) {
  morphById(html);
  for (const listener of listeners) listener(room.state, false);
}

const tellNews = (topic) => newsListeners.forEach((listener) => listener(topic));

const connection = new Connection(root.dataset.code, {
  onView: (state) => keepingFocus(() => receive(state)),
  onOwnPart: (html) => keepingFocus(() => receiveOwnPart(html)),
  onNews: tellNews,
  onStatus(status, reason) {
    if (status === "live" && root.dataset.connection !== "live") {
      // Any toast from the time offline was about being offline.
      room.toast("");
      // This waits for the view that came with the connection to be shown.
      queueMicrotask(() => tellNews());
    }
    root.dataset.connection = status;
    root.classList.toggle("offline", status !== "live");
    byId("connection").hidden = status === "live";
    byId("connection").textContent = reason ?? "Reconnecting…";
  },
});
show(room.state, true);

document.addEventListener("click", (event) => {
  const command = event.target.closest("button")?.dataset.command;
  if (command && !event.defaultPrevented) room.send(JSON.parse(command)).catch((refusal) => room.toast(refusal.message));
});

// A member's notice leads here with "#join", so that one tap seats them. Fetching the link changes nothing.
if (location.hash === "#join") {
  history.replaceState(null, "", location.pathname);
  if (room.state.can_sit && "member" in root.dataset) root.querySelector(".sit-form").submit();
}

trackPresence(room);
if (root.dataset.awaited) watchAwaitedTable(root.dataset.awaited);
if (root.dataset.group) followGroup(room, root.dataset.group);
