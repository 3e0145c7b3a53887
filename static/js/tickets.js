// The Tickets board: one tap buys, and a tap on the other side swaps. Another tap on a held ticket
// moves it to the chosen stake, or cancels it if it is there already.

import "./polyzoa/table.js";
import { room } from "./room/room.js";

const stakes = document.getElementById("stakes");
const choices = [...stakes.querySelectorAll("input")];
const saved = choices.find((input) => input.value === localStorage.getItem("stake"));
if (saved) saved.checked = true;
stakes.addEventListener("change", (event) => localStorage.setItem("stake", event.target.value));

async function tap(ticket) {
  const question = Number(ticket.closest("[data-question]").dataset.question);
  const stake = Number(stakes.querySelector(":checked").value);
  const isCancel = ticket.matches("[aria-pressed=true]") && Number(ticket.querySelector("[data-stake]").dataset.stake) === stake;
  ticket.classList.add("sending");
  try {
    await room.send(isCancel ? { type: "cancel_ticket", question } : { type: "ticket", question, side: ticket.value, stake });
  } catch (refusal) {
    room.toast(refusal.message);
  }
  ticket.classList.remove("sending");
}

document.addEventListener("click", (event) => {
  const ticket = event.target.closest("button.ticket");
  if (ticket) tap(ticket);
});

// 1, 2 and 3 choose a stake without leaving the board.
document.getElementById("live").addEventListener("keydown", (event) => {
  if (!event.altKey && !event.ctrlKey && !event.metaKey) choices[event.key - 1]?.click();
});

// The board is pushed the same to everyone, so my tickets are marked on it after each push.
room.onView(() => {
  for (const ticket of document.querySelectorAll("button.ticket")) {
    const held = document.querySelector(`[data-ticket="${ticket.closest("[data-question]").dataset.question}-${ticket.value}"]`);
    const [shown, wanted] = [ticket, held?.content].map((parent) => parent?.querySelector(".held"));
    if (shown?.outerHTML === wanted?.outerHTML) continue;
    shown?.remove();
    if (wanted) ticket.append(wanted.cloneNode(true));
    ticket.setAttribute("aria-pressed", Boolean(wanted));
  }
});
