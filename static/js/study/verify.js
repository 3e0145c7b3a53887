// Does the proof again in this browser, and compares it with what this browser saw at the table.
import { commitmentOf, deckOf, fingerprintOf, seedOf } from "./deck.js";

const { id, seed, proof, deck: serversDeck } = JSON.parse(document.getElementById("deal").textContent);

function report(list, state, sentence) {
  const item = Object.assign(document.createElement("li"), { className: state, textContent: sentence });
  document.getElementById(list).append(item);
  if (state === "failed") document.getElementById("browser-disagrees").hidden = false;
}

const compare = (list, same, ifSame, ifNot) => report(list, same ? "passed" : "failed", same ? ifSame : ifNot);

function showDeck(deck) {
  for (const name of deck) {
    const card = Object.assign(document.createElement("span"), { className: "card", textContent: name.replace("-", " ") });
    card.dataset.card = name;
    document.getElementById("rebuilt").appendChild(document.createElement("li")).append(card);
  }
}

function redoTheProof() {
  const deck = deckOf(seed);
  showDeck(deck);
  const check = (...how) => compare("worked-out", ...how);
  check(String(deck) === String(serversDeck), "This deck is the one that the server found.", "This deck is not the one that the server found.");
  if (!proof) return;
  check(commitmentOf(id, proof.secret) === proof.commitment, "The secret gives the commitment.", "The secret doesn't give the commitment.");
  check(seedOf(proof.secret, proof.entropy) === seed, "The secret and the entropy give the seed.", "The secret and the entropy don't give the seed.");
  check(fingerprintOf(id, seed) === proof.fingerprint, "The seed gives the fingerprint.", "The seed doesn't give the fingerprint.");
}

function seenAtTheTable() {
  try {
    return JSON.parse(localStorage.getItem(`proof:${id}`)) ?? {};
  } catch {
    return {}; // Storage is switched off.
  }
}

function compareWithMemory() {
  const { commitment, fingerprint, entropy, seat } = seenAtTheTable();
  const check = (...how) => compare("remembered", ...how);
  if (commitment && proof) {
    check(commitment === proof.commitment, "The commitment is the one you saw before the shuffle.", `The commitment has changed: you saw ${commitment}.`);
  }
  if (fingerprint) {
    check(fingerprint === fingerprintOf(id, seed), "The fingerprint is the one you saw during play.", `The fingerprint has changed: you saw ${fingerprint}.`);
  }
  if (entropy && proof) {
    const used = proof.entropy.includes(entropy);
    // A browser that left before the start never learned a seat.
    if (!used && seat === undefined) report("remembered", "unknown", "Your entropy isn't in the shuffle, which is right only if you gave up your seat.");
    else check(used, "Your entropy went into the shuffle.", `The shuffle left out the entropy that you sent, ${entropy}.`);
  }
  if (!document.getElementById("remembered").children.length) {
    report("remembered", "unknown", "This browser kept nothing from this table. To compare, use the one you played in.");
  }
}

redoTheProof();
compareWithMemory();
