/** Virtual time: half a minute of waiting costs nothing. */
export class Clock {
  now = 0;
  #events: { at: number; run: (() => void) | undefined }[] = [];

  after = (ms: number, run: () => void) => {
    const event = { at: this.now + ms, run: run as (() => void) | undefined };
    this.#events.splice(this.#events.findLastIndex(({ at }) => at <= event.at) + 1, 0, event);
    return () => void (event.run = undefined);
  };

  /** Until nothing is left to happen. Promises settle between one event and the next. */
  async run() {
    for (let count = 0; ; count++) {
      if (count > 50_000) throw new Error("The tabs never come to rest");
      await new Promise(setImmediate);
      let event = this.#events.shift();
      while (event && !event.run) event = this.#events.shift();
      if (!event) return;
      this.now = event.at;
      event.run?.();
    }
  }
}
