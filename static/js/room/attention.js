// Calls back a player who is in another tab: the tab's title changes, and a chime plays if they asked for one.

const title = document.title;
const toggle = document.getElementById("sound");
let audio = null;

const wantsSound = () => localStorage.getItem("sound") === "on";

export function callPlayer(words) {
  if (document.hidden) document.title = `● ${words} · ${title}`;
  if (wantsSound()) chime();
}

// iOS keeps an AudioContext silent unless it was started during a tap, and suspends it again in the background.
function wakeAudio() {
  if (!wantsSound()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  if (!audio) return;
  [659, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}

function showToggle() {
  toggle.setAttribute("aria-pressed", wantsSound());
  toggle.firstElementChild.textContent = wantsSound() ? "on" : "off";
}

toggle.addEventListener("click", () => {
  localStorage.setItem("sound", wantsSound() ? "off" : "on");
  showToggle();
  wakeAudio();
  if (wantsSound()) chime();
});
for (const type of ["click", "keydown"]) document.addEventListener(type, wakeAudio);
document.addEventListener("visibilitychange", () => document.hidden || (document.title = title));
showToggle();
