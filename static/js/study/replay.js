// Every step is a plain link. This follows them in place, so that the scroll position and the focus stay.
const replay = () => document.getElementById("replay");
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

// The bare address shows each visitor something different, so put the one that can be shared in its place.
const showAddress = () => history.replaceState(null, "", replay().dataset.link);

async function show(link) {
  const reply = await fetch(link.href);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const step = page.getElementById("replay");
  if (!step) throw new Error(`No replay at ${link.href}`);
  const focused = document.activeElement.id;
  // A shorter step must not pull the page up.
  document.body.style.minHeight = `${scrollY + innerHeight}px`;
  replay().replaceWith(step);
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = page.title;
  document.getElementById("replay-status").textContent = step.dataset.summary;
  showAddress();
}

// Steps wait their turn and then look for their link, so that three quick presses go three steps.
let queue = Promise.resolve();
let waiting = 0;
function follow(id) {
  waiting++;
  queue = queue.then(async () => {
    const link = document.getElementById(id);
    if (link.href) await show(link).catch(() => location.assign(link.href));
    waiting--;
  });
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]");
  if (!link || isModified(event)) return;
  event.preventDefault();
  follow(link.id);
});

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || isModified(event)) return;
  event.preventDefault();
  // A held key must not run on after it is let go.
  if (!(event.repeat && waiting)) follow(KEYS[event.key]);
});

showAddress();
