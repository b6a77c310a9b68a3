/** A longer gap, as after a hidden tab, counts as this many seconds. */
const LONGEST_FRAME = 0.1;

/** Calls `onFrame` with the seconds since the last frame, and any left out, until the returned function is called. */
export function startFrameLoop(onFrame: (seconds: number, skipped: number) => void): () => void {
  let last: number | undefined;
  let cancel: () => void;
  const request = (): void => {
    if (typeof requestAnimationFrame === 'function') {
      const id = requestAnimationFrame(frame);
      cancel = () => cancelAnimationFrame(id);
    } else {
      const id = setTimeout(() => frame(performance.now()), 1000 / 60);
      cancel = () => clearTimeout(id);
    }
  };
  const frame = (now: number): void => {
    request();
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    if (seconds > 0) onFrame(Math.min(seconds, LONGEST_FRAME), Math.max(0, seconds - LONGEST_FRAME));
  };
  request();
  return () => cancel();
}

/** Lets promises, timers and input have a turn, without the delay that browsers add to timeouts. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (port1.close(), resolve()));
    port1.start();
    port2.postMessage(0);
  });
}
