// Polyzoa's whole proof. Nothing here asks the server anything.
// Browsers withhold their own SHA-256 from a plain-HTTP address, such as one on a home network.
import { sha256 } from "../../vendor/js-sha256-1.1.0/sha256.min.js";

const H = (...parts) => sha256(parts.join(":"));

const NAMES = ["blue", "green", "yellow", "red"]
  .flatMap((color) => ["lion", "man", "ox", "eagle"].map((character) => `${color}-${character}`))
  .concat("wild-1", "wild-2", "wild-3");

export const commitmentOf = (tableId, secret) => H("commit", tableId, secret);
export const seedOf = (secret, entropy) => H(secret, ...entropy);
export const fingerprintOf = (tableId, seed) => H(tableId, seed);

// The names in the order of their hashes, first card first. The three wilds look alike once dealt.
export const deckOf = (seed) =>
  [...NAMES].sort((a, b) => (H(seed, a) < H(seed, b) ? -1 : 1)).map((name) => name.replace(/-\d$/, ""));
