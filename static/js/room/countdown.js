// Counts down from the time remaining that the server sent. The device's own clock is never read.

const URGENT_MS = 5000;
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
  if (!clock || state?.remaining_ms == null) return;
  const left = Math.max(0, state.remaining_ms - sinceReceived());
  const isOpen = state.stage === "open";
  const text = left || !isOpen ? String(Math.ceil(left / 1000)) : clock.dataset.atZero;
  if (clock.lastElementChild.textContent !== text) clock.lastElementChild.textContent = text;
  clock.style.setProperty("--left", left / (state.remaining_ms + state.elapsed_ms || 1));
  clock.classList.toggle("urgent", isOpen && left <= URGENT_MS && !state.paused);
  clock.classList.toggle("wordy", text.length > 3);
}

setInterval(draw, 100);
