// The trainer's stage: focus and announcements after each swap, keys, the sprint's clock and hard mode's deal.

const CARD_MS = 900;
const URGENT_MS = 20_000;
const TICK_MS = 200;
const RETRY_MS = 1000;

const stage = document.getElementById("stage");
const announcer = document.getElementById("announcer");
let ticking;

function arrive() {
  const field = stage.querySelector("#answer");
  const first = stage.querySelector("[data-flash]") ?? field ?? stage.querySelector("[data-default]") ?? stage.querySelector("h1");
  if (first.matches("h1")) first.tabIndex = -1;
  first.focus({ preventScroll: true });
  runClock(stage.querySelector("[data-ms-left]"));
}

function announce() {
  const parts = [...stage.querySelectorAll(".dock [data-announce]"), ...stage.querySelectorAll("[data-announce]")];
  announcer.textContent = [...new Set(parts)].map((part) => part.textContent).join(" ");
}

// The server keeps the time. At zero this only asks it for the result, until it gets through.
function runClock(clock) {
  clearTimeout(ticking);
  if (!clock) return;
  const end = performance.now() + Number(clock.dataset.msLeft);
  const tick = () => {
    const left = Math.max(0, end - performance.now());
    const seconds = Math.ceil(left / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", left < URGENT_MS);
    if (!left) {
      document.dispatchEvent(new Event("screenchange"));
      htmx.trigger(clock, "timeup");
    }
    ticking = setTimeout(tick, left ? TICK_MS : RETRY_MS);
  };
  tick();
}

async function deal(pile) {
  pile.setAttribute("aria-disabled", "true");
  for (const template of pile.querySelectorAll("template")) {
    if (!pile.isConnected) return;
    const card = pile.appendChild(template.content.firstElementChild);
    announcer.textContent = card.textContent;
    await new Promise((resolve) => setTimeout(resolve, CARD_MS));
    card.remove();
  }
  if (pile.isConnected) stage.querySelector("#answer, .option").focus({ preventScroll: true });
}

function complain(text) {
  const problem = stage.querySelector("#problem");
  if (problem) problem.textContent = text;
}

stage.addEventListener("click", (event) => {
  const pile = event.target.closest("[data-flash]:not([aria-disabled])");
  if (pile) deal(pile);
});
stage.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== stage) return;
  arrive();
  announce();
});
for (const type of ["htmx:sendError", "htmx:timeout"]) {
  stage.addEventListener(type, () => complain("That didn't reach the server. Try again: an answer never counts twice."));
}
stage.addEventListener("htmx:responseError", () => complain("Something went wrong. Reload the page to carry on where you were."));

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-9]$/.test(event.key)) stage.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
  if (event.key === "Enter" && event.target === document.body) stage.querySelector("[data-default]")?.click();
});

arrive();
