/** Microsoft's numbered deals, for the page that checks a deal. */

/** @param {number} number */
export function deckOf(number) {
  const left = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const deck = [];
  for (let state = number; left.length; left.pop()) {
    state = (214013 * state + 2531011) % 2 ** 31;
    const index = (state >> 16) % left.length;
    deck.push(left[index]);
    left[index] = left[left.length - 1];
  }
  return deck;
}
