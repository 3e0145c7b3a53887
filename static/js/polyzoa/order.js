// What an order would cost and win, and whether the house would fill it. The server has the last word.

const PAYOUT = 100;
const figure = (amount) => amount.toLocaleString("en");

// Reads "10", " 1,000 ", "1 000" or full-width digits. Anything else, such as "2.5" or "1,5", is null.
export function wholeNumber(text) {
  const plain = text.normalize("NFKC").trim();
  if (!/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(plain)) return null;
  return Math.min(Number(plain.replace(/\D/g, "")), Number.MAX_SAFE_INTEGER);
}

// `free` is the tokens that this order may reserve. `opposite` is my order on the book's other side, if it will stay.
export function problemWith({ price, quantity }, { free, opposite }) {
  if (!price || price >= PAYOUT) return { field: "price", message: "A price is a whole number from 1 to 99." };
  if (!quantity) return { field: "quantity", message: "An order is for a whole number of contracts, 1 or more." };
  if (opposite && price + Number(opposite.price) >= PAYOUT) {
    const message = `That would trade with your own ${opposite.side.toUpperCase()} order at ${opposite.price}. Your two prices must add up to less than ${PAYOUT}.`;
    return { field: "price", message };
  }
  if (price * quantity > free) {
    return { field: "quantity", message: `You have ${figure(free)} tokens free, enough for ${figure(Math.floor(free / price))} at ${price}.` };
  }
  return null;
}

// The house sells `depth` contracts at `asks`, and one more for each tick up to `limit`.
// The sums are those of the order alone in its book, as in BookView.house_fill.
export function describe({ side, price, quantity }, { asks, limit, depth }) {
  const available = price < asks ? 0 : depth + Math.min(price, limit) - asks;
  const filled = Math.min(quantity, available) || quantity;
  const paid = available ? asks + Math.max(0, filled - depth) : price;
  const other = side === "yes" ? "NO" : "YES";
  let words = `The house will fill it, unless the table wants more than its ${available}.`;
  if (!available) words = `The house asks ${asks}, so this needs another player to buy ${other} at ${PAYOUT - price} or more.`;
  else if (quantity > available) words = `The house will fill ${available} at ${paid}, as shown. The other ${figure(quantity - available)} need another player.`;
  else if (price > paid) words = `The house will fill it at ${paid}. Other orders can move the price, but you never pay over ${price}.`;
  return { cost: figure(paid * filled), win: figure((PAYOUT - paid) * filled), depth: available, words };
}
