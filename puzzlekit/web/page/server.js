// How a request reaches `puzzlekit play`. A published site has a module of this name that answers by itself.

/** The status and the reply. It throws if there is no answer. */
export async function send(job, body, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${job}`, { ...request, signal });
  return [response.status, await response.json()];
}
