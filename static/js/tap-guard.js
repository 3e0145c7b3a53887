// A second tap never does a second thing. Every page loads this, and so does the admin.
//
// After a tap on a control, an invisible cover lies over that place for a moment and takes any further tap,
// whatever has appeared or moved there meanwhile, even a new page. The rest of the page and the keyboard work as usual.
//
//   data-repeat     marks a control that is meant to be tapped again and again, such as a stepper
//   "screenchange"  dispatch this event on `document` after redrawing a screen that the player didn't ask to change

const DOUBLE_TAP_MS = 600;
// Nobody reacts faster than this, so a tap that comes sooner after a change was aimed at what was there before.
const REACTION_MS = 350;
// How long a slow network may take to answer a tap.
const ANSWER_MS = 10_000;
const FINGER_RADIUS_PX = 20;
const BUTTONS = "a[href], button, summary, label, [type=submit], [type=button], [type=checkbox], [type=radio]";
const FIELDS = "input, select, textarea";
const STORAGE_KEY = "last-tap";

// The cover has a part for each box that it lies over. As a popover, it is above menus too.
const cover = Object.assign(document.createElement("div"), { id: "tap-guard", popover: "manual" });
cover.style.cssText = "width: 0; height: 0; padding: 0; border: 0; cursor: pointer; touch-action: manipulation";
// Each box that has been covered lately, and until when. A stalled page can handle a tap after its cover has gone.
let covered = [];
let doubleTapUntil = 0;
let watching = null;
let lastClick = null;

function coverBoxes(boxes, milliseconds) {
  const now = performance.now();
  covered = covered.filter(({ until }) => until > now - ANSWER_MS);
  if (!cover.isConnected) raiseCover();
  for (const { x, y, width, height } of boxes) {
    const part = cover.appendChild(document.createElement("div"));
    part.style.cssText = `position: fixed; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    covered.push({ box: part.getBoundingClientRect(), until: now + milliseconds });
    setTimeout(() => uncover(part), milliseconds);
  }
}

// An event's time is when the finger tapped, however much later the page hears of it.
function wasCovered({ clientX: x, clientY: y, timeStamp }) {
  return covered.some(({ box, until }) => timeStamp < until && box.left <= x && x < box.right && box.top <= y && y < box.bottom);
}

function uncover(part) {
  part.remove();
  if (!cover.firstChild) cover.remove();
}

// A tap outside an open menu would close it, so the cover goes inside the menu.
function raiseCover() {
  cover.remove();
  (document.querySelector(":popover-open") ?? document.body).append(cover);
  cover.showPopover();
}

function controlAt({ x, y }) {
  const top = document.elementsFromPoint(x, y).find((element) => !cover.contains(element));
  return top?.closest("label") ?? top?.closest(`${BUTTONS}, ${FIELDS}`);
}

const isButton = (control) => control?.matches(BUTTONS) && !control.matches("[data-repeat]");

// What a tap here would do. A stepper or a text field is the same control whatever it now shows.
function meaningAt(point) {
  const control = controlAt(point);
  return isButton(control) ? control.outerHTML : control && `${control.id} ${control.getAttribute("aria-label")}`;
}

// The answer to a tap can come late, and change what is under the finger just as it taps again.
function watch(point, boxes) {
  const until = performance.now() + ANSWER_MS;
  let meaning = meaningAt(point);
  const look = () => {
    const before = meaning;
    meaning = meaningAt(point);
    if (meaning && meaning !== before) coverBoxes(boxes, Math.max(REACTION_MS, doubleTapUntil - performance.now()));
    if (performance.now() < until) watching = requestAnimationFrame(look);
  };
  stopWatching();
  watching = requestAnimationFrame(look);
}

const stopWatching = () => cancelAnimationFrame(watching);

// Assistive software can click a control directly, whatever lies over it.
function isSecondClick({ detail, target, timeStamp }) {
  const isSoon = target === lastClick?.target && timeStamp - lastClick.timeStamp < DOUBLE_TAP_MS;
  return detail > 1 && isSoon && isButton(target.closest(BUTTONS));
}

function guardTap(event) {
  // The keyboard's clicks have no count.
  if (!event.detail || cover.contains(event.target)) return;
  // A label passes its tap on to its field.
  const isPassedOn = lastClick?.target !== event.target && lastClick?.target.closest("label")?.control === event.target;
  if (isSecondClick(event) || (wasCovered(event) && !isPassedOn)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  lastClick = event;
  const point = { x: event.clientX, y: event.clientY };
  const control = controlAt(point);
  const size = 2 * FINGER_RADIUS_PX;
  const boxes = [{ x: point.x - FINGER_RADIUS_PX, y: point.y - FINGER_RADIUS_PX, width: size, height: size }];
  doubleTapUntil = event.timeStamp + DOUBLE_TAP_MS;
  watch(point, boxes);
  if (!isButton(control)) return;
  boxes.push(control.getBoundingClientRect());
  coverBoxes(boxes, doubleTapUntil - performance.now());
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ boxes, time: Date.now() }));
}

function guardTapFromLastPage() {
  const tap = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  sessionStorage.removeItem(STORAGE_KEY);
  if (tap && Date.now() - tap.time < ANSWER_MS) coverBoxes(tap.boxes, DOUBLE_TAP_MS);
}

// A form isn't sent again while its answer is on the way. The wait has a limit, since a download leaves the page in place.
function guardForm(event) {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const sender = event.submitter ?? event.target;
  if (sender.hasAttribute("data-sending")) return event.preventDefault();
  sender.toggleAttribute("data-sending", true);
  setTimeout(() => sender.removeAttribute("data-sending"), ANSWER_MS);
}

function releaseForms() {
  for (const sender of document.querySelectorAll("[data-sending]")) sender.removeAttribute("data-sending");
}

addEventListener("click", guardTap, { capture: true });
addEventListener("submit", guardForm);
addEventListener("input", releaseForms);
addEventListener("htmx:confirm", (event) => event.target.matches(".htmx-request") && event.preventDefault());
// A held Enter would press a button over and over.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && isButton(event.target)) event.preventDefault();
});
// The player has turned to something else.
for (const type of ["pointerdown", "keydown", "input", "wheel"]) {
  addEventListener(type, (event) => cover.contains(event.target) || stopWatching(), { capture: true, passive: true });
}
// The focus stays where the first tap left it.
addEventListener("mousedown", (event) => (cover.contains(event.target) || wasCovered(event)) && event.preventDefault(), { capture: true });
addEventListener("toggle", ({ target }) => target !== cover && cover.firstChild && raiseCover(), { capture: true });
document.addEventListener("screenchange", () => {
  coverBoxes([{ x: 0, y: 0, width: innerWidth, height: innerHeight }], REACTION_MS);
});
// Back can bring a page out of the browser's cache, just as it was left.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  releaseForms();
  guardTapFromLastPage();
});
guardTapFromLastPage();
