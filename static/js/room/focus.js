// A push can take away the control that a keyboard player was on. They go to what is next, not to the top of the page.

const NEXT_STOPS = ["#bid", "#next-lot", "#ready", "#ended [data-announce]", "#play", "#main"];

const isShown = (element) => element.getClientRects().length > 0;
// A text field would raise a phone's keyboard over the cards.
const isUsable = (element) => element && isShown(element) && (!element.matches("input") || matchMedia("(pointer: fine)").matches);

export function keepingFocus(change) {
  const before = document.querySelector(":focus-visible");
  change();
  const now = document.activeElement;
  if (!before || (now !== document.body && isShown(now))) return;
  NEXT_STOPS.map((selector) => document.querySelector(selector)).find(isUsable)?.focus({ preventScroll: true });
}
