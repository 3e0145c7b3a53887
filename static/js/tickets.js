// The Tickets board: one tap buys, another cancels, and a tap on the other side swaps.

import "./polyzoa/table.js";
import { room } from "./room/room.js";

const stakes = document.getElementById("stakes");
const saved = [...stakes.querySelectorAll("input")].find((input) => input.value === localStorage.getItem("stake"));
if (saved) saved.checked = true;
stakes.addEventListener("change", (event) => localStorage.setItem("stake", event.target.value));

async function tap(ticket) {
  const row = ticket.closest("[data-question]");
  const held = row.querySelector("[aria-pressed=true]");
  // A swap is two commands, and both are for the board that was on screen at the tap.
  const about = { question: Number(row.dataset.question), phase: room.state.phase };
  const stake = Number(stakes.querySelector(":checked").value);
  ticket.classList.add("sending");
  try {
    if (held) await room.send({ type: "cancel_ticket", ...about });
    if (held !== ticket) await room.send({ type: "ticket", side: ticket.value, stake, ...about });
  } catch (refusal) {
    room.toast(refusal.message);
  }
  ticket.classList.remove("sending");
}

document.addEventListener("click", (event) => {
  const ticket = event.target.closest("button.ticket");
  if (ticket) tap(ticket);
});
