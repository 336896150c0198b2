/** Resolves once the page has had a turn to draw and to take its messages. A hidden tab slows any timer. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
