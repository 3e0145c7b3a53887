// The arrow keys move to the nearest button that way, since a board is a grid and Tab would visit all of it.

const STOPS = "#play button:enabled, #play summary, #ready";
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A step to the side counts this many times a step ahead, which keeps to the row or column.
const ASIDE = 3;

function distance(from, to, [right, down]) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  const ahead = x * right + y * down;
  const isPast = ahead > (right ? from.width : from.height) / 2;
  return isPast ? ahead + ASIDE * Math.abs(right ? y : x) : Infinity;
}

document.addEventListener("keydown", (event) => {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey || !event.target.matches(`${STOPS}, #play`)) return;
  const stops = [...document.querySelectorAll(STOPS)].filter((stop) => !stop.closest("details:not([open]) > ul"));
  const from = event.target.getBoundingClientRect();
  const distances = stops.map((stop) => distance(from, stop.getBoundingClientRect(), direction));
  const nearest = Math.min(...distances);
  const next = event.target.id === "play" ? stops[0] : nearest < Infinity && stops[distances.indexOf(nearest)];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
