// The Books order ticket, and the sheet that shows my fills or why a book cleared where it did.

import { drawDeckAndBooks } from "./polyzoa/listing.js";
import { describe, problemWith, wholeNumber } from "./polyzoa/order.js";
import "./polyzoa/table.js";
import { isConnectionError } from "./room/connection.js";
import { room } from "./room/room.js";

const HIGHEST_PRICE = 99;
const byId = (id) => document.getElementById(id);
const form = byId("order-form");
const fields = form.elements;
let book = null;
// The side of the standing order that the ticket was opened on, if any.
let amendedSide = null;
let showsRefusal = false;
let usualQuantity = 10;
let isSending = false;
let showsExactCards = false;

const priceButton = (side, of = book) => document.querySelector(`#book-${of} [name=${side}]`);
const typed = () => ({ book, side: fields.side.value, price: wholeNumber(fields.price.value), quantity: wholeNumber(fields.quantity.value) });

const standingOrder = (side) => byId(`order-${book}-${side}`)?.dataset;
const otherSide = (side) => (side === "yes" ? "no" : "yes");
// Switching the side of an order moves it, unless I have an order on each side already.
const isSwitch = (side) => amendedSide === otherSide(side) && Boolean(standingOrder(amendedSide)) && !standingOrder(side);

function problemWithTyped() {
  const order = typed();
  const replaced = standingOrder(isSwitch(order.side) ? amendedSide : order.side);
  const free = Number(byId("orders").dataset.free) + (replaced ? replaced.price * replaced.quantity : 0);
  return problemWith(order, { free, opposite: isSwitch(order.side) ? null : standingOrder(otherSide(order.side)) });
}

function open(chosen, side) {
  book = chosen;
  amendedSide = standingOrder(side) ? side : null;
  byId("order-title").textContent = byId(`book-${book}`).querySelector("b").textContent;
  byId("order-emblem").dataset.card = book;
  fields.quantity.value = usualQuantity;
  form.hidden = false;
  chooseSide(side);
}

function chooseSide(side) {
  fields.side.value = side;
  fields.price.value = standingOrder(side)?.price ?? priceButton(side).value;
  fields.quantity.value = standingOrder(side)?.quantity ?? fields.quantity.value;
  preview();
}

function close() {
  if (form.contains(document.activeElement)) priceButton(fields.side.value)?.focus({ preventScroll: true });
  form.hidden = true;
  book = null;
  markBooks();
}

function say(words, { isProblem = false, field = null } = {}) {
  byId("order-words").textContent = words;
  byId("order-words").classList.toggle("loss", isProblem);
  for (const name of ["price", "quantity"]) fields[name].setAttribute("aria-invalid", name === field);
}

function preview() {
  const order = typed();
  const problem = problemWithTyped();
  const offer = priceButton(order.side);
  const house = { asks: Number(offer.value), limit: Number(offer.dataset.limit), depth: Number(offer.parentNode.dataset.depth) };
  const sums = problem ? {} : describe(order, house);
  for (const name of ["cost", "win", "depth"]) byId(`order-${name}`).textContent = sums[name] ?? "–";
  say(problem?.message ?? sums.words, { isProblem: Boolean(problem), field: problem?.field });
  showsRefusal = false;
  byId("order-send").textContent = sendLabel(order.side);
  markBooks();
}

function sendLabel(side) {
  if (isSwitch(side)) return `Switch my ${amendedSide.toUpperCase()} order to ${side.toUpperCase()}`;
  return standingOrder(side) ? "Amend order" : "Place order";
}

// The books are pushed the same to everyone, so my own marks are put back after each push.
function markBooks() {
  document.querySelector(".chosen")?.classList.remove("chosen");
  if (book) priceButton(fields.side.value).classList.add("chosen");
  for (const { dataset } of document.querySelectorAll("[data-held]")) delete dataset.held;
  for (const { dataset } of document.querySelectorAll("#orders li")) {
    priceButton(dataset.side, dataset.book).dataset.held = dataset.quantity;
  }
}

// The sheet opens once what it shows has been fetched: a book's chart, or all my fills.
async function showSheet(path) {
  const reply = await fetch(`/polyzoa/${byId("room").dataset.code}/${path}/`).catch(() => null);
  if (!reply?.ok) return room.toast("That couldn't be fetched. Try again in a moment.");
  byId("ladder-body").innerHTML = await reply.text();
  byId("ladder").showPopover();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const order = typed();
  const problem = problemWithTyped();
  preview();
  if (problem) return fields[problem.field].focus();
  isSending = true;
  try {
    await room.send({ type: isSwitch(order.side) ? "switch_order" : "order", ...order });
  } catch (refusal) {
    showsRefusal = !isConnectionError(refusal);
    return form.hidden ? room.toast(refusal.message) : say(refusal.message, { isProblem: true });
  } finally {
    isSending = false;
  }
  usualQuantity = order.quantity;
  byId("announcer").textContent = "Your order is in.";
  if (book === order.book && fields.side.value === order.side) close();
});
form.addEventListener("input", (event) => (event.target.name === "side" ? chooseSide(event.target.value) : preview()));
form.addEventListener("click", ({ target }) => {
  if (target.id === "order-close") close();
  if (!target.dataset.step) return;
  const field = target.parentNode.querySelector("input");
  const step = Number(target.dataset.step);
  const now = (wholeNumber(field.value) ?? 0) / Math.abs(step);
  const next = (step > 0 ? Math.floor(now) + 1 : Math.ceil(now) - 1) * Math.abs(step);
  field.value = Math.min(Math.max(next, 1), field === fields.price ? HIGHEST_PRICE : Infinity);
  preview();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && book && close());

byId("live").addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  const tapped = room.state.can_act && target.closest(".book:not(.closed)");
  const amended = button?.name === "amend" && button.closest("li").dataset;
  if (button?.popoverTargetElement?.id === "ladder") {
    event.preventDefault();
    showSheet(button.name === "fills" ? "fills" : `ladder/${button.closest("ul").dataset.window}/${button.value}`);
  }
  if (tapped) open(tapped.id.replace("book-", ""), button?.name ?? "yes");
  if (amended) open(amended.book, amended.side);
  if (!tapped && !amended) return;
  form.scrollIntoView({ block: "nearest" });
  byId("order-send").focus({ preventScroll: true });
});

document.addEventListener("toggle", ({ target }) => target.id === "exact" && (showsExactCards = target.open), { capture: true });

room.onView((state, isNewPhase) => {
  drawDeckAndBooks();
  if (isNewPhase && byId("exact")) byId("exact").open = showsExactCards;
  // The next window has other prices, so a ticket can't outlive its own.
  if (book && (isNewPhase || !state.can_act)) {
    close();
    if (isNewPhase && !isSending) room.toast("The window locked with your order ticket still open.");
  }
  // Another tab may have spent my tokens. A view also proves that the connection is back.
  if (book && !isSending && !showsRefusal) preview();
  markBooks();
});
