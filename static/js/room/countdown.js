// Counts down from the time remaining that the server sent. The device's own clock is never read.

const URGENT_MS = 5000;
const LONGEST_IN_SECONDS_MS = 999_000;
let state = null;
let receivedAt = 0;

export function setCountdown(next) {
  state = next;
  receivedAt = performance.now();
  draw();
}

const sinceReceived = () => (state.paused ? 0 : performance.now() - receivedAt);

export const elapsedMs = () => state.elapsed_ms + sinceReceived();

function draw() {
  const clock = document.getElementById("clock");
  if (!clock || state?.remaining_ms == null) return drawCopies("");
  const left = Math.max(0, state.remaining_ms - sinceReceived());
  const isOpen = state.stage === "open";
  const inWords = left > LONGEST_IN_SECONDS_MS && longTime(left);
  const text = inWords || (left || !isOpen ? String(Math.ceil(left / 1000)) : clock.dataset.atZero);
  if (clock.lastElementChild.textContent !== text) clock.lastElementChild.textContent = text;
  clock.style.setProperty("--left", left / (state.remaining_ms + state.elapsed_ms || 1));
  clock.classList.toggle("urgent", isOpen && left <= URGENT_MS && !state.paused);
  clock.classList.toggle("wordy", text.length > 3);
  drawCopies(inWords ? "" : `${Math.ceil(left / 1000)} s`, clock.classList.contains("urgent"));
}

function longTime(ms) {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours < 2) return `${minutes} min left`;
  return hours < 24 ? `${hours} h left` : `${Math.floor(hours / 24)} d ${hours % 24} h left`;
}

// A phone's keyboard pushes the clock off the screen, so a form that is typed in shows the seconds too.
function drawCopies(text, isUrgent = false) {
  for (const copy of document.querySelectorAll("[data-countdown]")) {
    if (copy.textContent !== text) copy.textContent = text;
    copy.classList.toggle("urgent", isUrgent);
  }
}

setInterval(draw, 100);
