// Takes the page's requests to the server. The static site has another file in its place.

export const HAS_SERVER = true;

/** The API's reply. Any failure comes as its `error`. */
export async function post(route, request, signal) {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    const reply = await response.json();
    // A proxy may refuse in words of its own.
    return response.ok || reply.error?.code ? reply : { error: { code: "internal" } };
  } catch {
    return { error: { code: "unreachable" } };
  }
}
