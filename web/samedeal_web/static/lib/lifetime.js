// Work that ends with the page, or with the part of it that is drawn again.

/**
 * Gives a function for a part's signal. Each call aborts the signal of the call before.
 * @param {AbortSignal} signal The page's.
 */
export function renewable(signal) {
  let part = new AbortController();
  signal.addEventListener("abort", () => part.abort());
  return () => {
    part.abort();
    if (!signal.aborted) part = new AbortController();
    return part.signal;
  };
}

/**
 * Until it is time to ask again and someone is looking, or they come back to the tab, or `signal`.
 * @param {number} ms @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      if (document.hidden && !signal.aborted) return;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    document.addEventListener("visibilitychange", wake);
    signal.addEventListener("abort", wake);
  });
}
