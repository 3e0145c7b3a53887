// What an order would cost and win, and whether the house would fill it. The server has the last word.

const PAYOUT = 100;
const figure = (amount) => amount.toLocaleString("en");

// Reads "10", " 1,000 " or full-width digits. Anything else, such as "2.5" or "1,5", is null.
export function wholeNumber(text) {
  const plain = text.normalize("NFKC").trim();
  if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(plain)) return null;
  return Math.min(Number(plain.replaceAll(",", "")), Number.MAX_SAFE_INTEGER);
}

export function problemWith({ price, quantity }) {
  if (!price || price >= PAYOUT) return { field: "price", message: "A price is a whole number from 1 to 99." };
  if (!quantity) return { field: "quantity", message: "An order is for a whole number of contracts, 1 or more." };
  return null;
}

// The house sells `depth` contracts at `asks`, and one more for each tick up to `limit`.
export function describe({ side, price, quantity }, { asks, limit, depth }) {
  const available = price < asks ? 0 : depth + Math.min(price, limit) - asks;
  const other = side === "yes" ? "NO" : "YES";
  let words = `The house will fill it, unless the table wants more than its ${available}.`;
  if (!available) words = `The house asks ${asks}, so this needs another player to buy ${other} at ${PAYOUT - price} or more.`;
  else if (quantity > available) words = `The house will fill up to ${available} at this price. The other ${figure(quantity - available)} need another player.`;
  else if (price > asks) words += " You pay the clearing price, which may be lower.";
  return { cost: figure(price * quantity), win: figure((PAYOUT - price) * quantity), depth: available, words };
}
