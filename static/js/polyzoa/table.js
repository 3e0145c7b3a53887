// What both Polyzoa tables do: the proof, stacks that count up as the card lands, and the last word on skill.

import { elapsedMs } from "../room/countdown.js";
import { room } from "../room/room.js";
import "./arrows.js";
import "./proof.js";

// In step with the flip in polyzoa.css.
const FLIP_MS = 450;
const COUNT_MS = 600;

function countStacks() {
  const isStill = room.state.paused || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const toGo = isStill ? 0 : 1 - Math.min(Math.max((elapsedMs() - FLIP_MS) / COUNT_MS, 0), 1);
  for (const figure of document.querySelectorAll("[data-stack]")) {
    figure.textContent = Math.round(figure.dataset.stack - figure.dataset.change * toGo).toLocaleString("en");
  }
  if (toGo && room.state.stage === "review") requestAnimationFrame(countStacks);
}

async function showSkill() {
  const line = document.getElementById("skill");
  const reply = line && (await fetch(line.dataset.url).catch(() => null));
  if (reply?.ok) line.innerHTML = await reply.text();
}

room.onView((state, isNewPhase) => {
  if (isNewPhase && state.can_act) scrollTo(0, 0);
  if (isNewPhase && state.stage === "review") countStacks();
  if (isNewPhase && state.stage === "ended") showSkill();
});
