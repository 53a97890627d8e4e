// Requests to the server. None is made without saying what the page is waiting for.

import { waiting, warn, withdraw } from "./notices.js";
import { send } from "./server.js";

const STOPPED = "The server is not answering. Start “puzzlekit play” again; your game and records are safe.";

/**
 * The reply, or null if the request was cancelled or failed; the player has then been told why.
 * Cancelling, by the player or through `signal`, also stops the work on the server.
 * A `quiet` request is one that the player is not waiting for, so nothing is said of it.
 */
export async function ask(job, body, { doing, signal, retry, cancellable = true, quiet = false }) {
  const own = new AbortController();
  const either = signal ? AbortSignal.any([signal, own.signal]) : own.signal;
  const done = quiet ? () => {} : waiting(`${doing}…`, cancellable && (() => own.abort()));
  try {
    const [status, reply] = await send(job, body, either);
    withdraw("server");
    if (status === 200) return reply;
    if (!quiet) warn("request", reply.error, status > 500 && retry);
  } catch {
    if (!either.aborted && !quiet) warn("server", STOPPED, retry);
  } finally {
    done();
  }
  return null;
}

/** Where in the page a puzzle is played. */
export const addressOf = (kind, puzzle) => `#/${encodeURIComponent(kind)}?${new URLSearchParams({ puzzle })}`;

/** The part from `#` on, if a text is an address of this page, on whatever server. */
export const ownAddress = (text) => text.trim().match(/^(?:\w+:\/\/\S*|[\w.:-]*\/)?(#\/[\w%-]+(?:\?\S*)?)$/)?.[1];
