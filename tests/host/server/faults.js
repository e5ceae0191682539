// Trouble that a test has ordered for the next messages or writes.

export class Faults {
  #waiting = [];

  /** Orders `fault` for the next `times` events that `when` accepts. Resolves when it first strikes. */
  add({ when = () => true, times = 1, ...fault }) {
    return new Promise((struck) => this.#waiting.push({ when, times, fault, struck }));
  }

  /** The fault for this event, if any. */
  take(...event) {
    const order = this.#waiting.find(({ when, times }) => times > 0 && when(...event));
    if (!order) return {};
    order.times -= 1;
    order.struck();
    return order.fault;
  }

  clear() {
    this.#waiting = [];
  }
}

/** Waits for a number of milliseconds, or for a promise. */
export function pause(delay) {
  return typeof delay === "number" ? new Promise((done) => setTimeout(done, delay).unref()) : delay;
}
