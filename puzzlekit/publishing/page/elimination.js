// Linear equations modulo any number, and their solution with the least sum.

/** The most entries that are added while all the solutions are tried. Past that, the search is only a descent. */
const WORK = 3e7;

const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const total = (row) => row.reduce((sum, each) => sum + each, 0);

export class Elimination {
  #pivots = [];

  /**
   * `rows[b]` is what one press of button b adds to each lamp. Each row is extended by the presses that make it, and
   * brought to Howell's echelon form. The rows whose lamp part vanishes then make every quiet pattern exactly once.
   */
  constructor(rows, modulus) {
    Object.assign(this, { modulus, lamps: rows[0].length, buttons: rows.length });
    let pool = rows.map((row, button) => Int32Array.from([...row, ...rows.map((_, each) => each === button)]));
    for (let column = 0; column < this.lamps + this.buttons; column++) {
      let [pivot, ...others] = pool.filter((row) => row[column]);
      if (!pivot) continue;
      pool = pool.filter((row) => !row[column]);
      for (let other of others) {
        // Euclid's algorithm, on whole rows.
        while (other[column])
          [pivot, other] = [other, this.#add(pivot, other, -Math.floor(pivot[column] / other[column]))];
        pool.push(other);
      }
      const order = modulus / gcd(pivot[column], modulus);
      if (order < modulus) pool.push(pivot.map((each) => (each * order) % modulus));
      this.#pivots.push({ column, row: pivot, order });
    }
    const quiet = this.#pivots.filter(({ column }) => column >= this.lamps);
    this.quiet = quiet.map(({ row, order }) => ({ row: row.slice(this.lamps), order }));
    this.count = this.quiet.reduce((product, { order }) => product * order, 1);
  }

  /** Add a multiple of one row to another, in place. */
  #add(row, other, times) {
    const { modulus } = this;
    const factor = ((times % modulus) + modulus) % modulus;
    for (let at = 0; factor && at < row.length; at++) row[at] = (row[at] + factor * other[at]) % modulus;
    return row;
  }

  /** The fewest presses that add `needed` to the lamps, and whether that is proven, or null if no presses do. */
  shortest(needed) {
    const { modulus, lamps } = this;
    const rest = Int32Array.from([...needed.map((each) => (modulus - each) % modulus), ...Array(this.buttons).fill(0)]);
    for (const { column, row, order } of this.#pivots) {
      const clears = (times) => (rest[column] + times * row[column]) % modulus === 0;
      if (column < lamps) this.#add(rest, row, [...Array(order).keys()].find(clears) ?? 0);
    }
    if (rest.slice(0, lamps).some(Boolean)) return null;
    const proven = this.count * this.buttons <= WORK;
    return { presses: proven ? this.#least(rest.slice(lamps), 0) : this.#descended(rest.slice(lamps)), proven };
  }

  #least(presses, depth) {
    if (depth === this.quiet.length) return presses;
    const { row, order } = this.quiet[depth];
    let best = this.#least(presses, depth + 1);
    for (let times = 1; times < order; times++) {
      const found = this.#least(this.#add(presses.slice(), row, times), depth + 1);
      if (total(found) < total(best)) best = found;
    }
    return best;
  }

  #descended(presses) {
    const multiples = ({ row }) =>
      [...Array(this.modulus).keys()].map((times) => this.#add(presses.slice(), row, times));
    const shorter = this.quiet.flatMap(multiples).find((each) => total(each) < total(presses));
    return shorter ? this.#descended(shorter) : presses;
  }
}
