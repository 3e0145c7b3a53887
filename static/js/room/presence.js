// Tells the server when the player touches the page, and tells the player when they are marked as away.

const TOUCHES = ["pointerdown", "keydown", "input", "wheel"];

export function trackPresence(room) {
  const notice = document.getElementById("away-notice");
  let touchedPhase = null;
  let wasAway = false;

  // One message for a whole street or window is enough to show that it didn't pass untouched.
  function touched() {
    const { away, can_act, phase, stage } = room.state;
    if (!away && !(can_act && stage === "open" && phase !== touchedPhase)) return;
    touchedPhase = phase;
    room.send({ type: "here" }).catch(() => (touchedPhase = null));
  }

  // The page's own scripts fire events too, such as when they clear the bid field for a new street.
  const onEvent = (event) => event.isTrusted && touched();
  for (const type of TOUCHES) addEventListener(type, onEvent, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => document.hidden || touched());

  room.onView(({ away, seated, stage }) => {
    if (notice) notice.hidden = !away;
    const isPlaying = seated && stage !== "waiting" && stage !== "ended";
    if (notice && wasAway && !away && isPlaying) room.toast("You were marked as away, and are back now.");
    wasAway = away;
  });
}
