import {Refusal} from './refusal.js';

const TIMEOUT_MS = 15_000;

/**
 * Calls a unary method through the JSON gateway. Every failure is a Refusal.
 * @param {string} server Such as "http://localhost:7403".
 * @param {string} method Such as "madang.room.v1.RoomService/Login".
 * @param {object} request
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export async function call(server, method, request, token) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), TIMEOUT_MS);
  let response;
  let body;
  try {
    response = await fetch(new URL(`/v1/${method}`, server), {
      method: 'POST',
      headers: {
        'Content-Type': 'application/json',
        ...(token && {Authorization: `Bearer ${token}`}),
      },
      body: JSON.stringify(request),
      signal: patience.signal,
    });
    body = await response.json();
  } catch {
    throw new Refusal('UNAVAILABLE', 'the server does not answer');
  }
  if (response.ok) return body;
  if (body?.reason) throw new Refusal(body.reason, body.message);
  // A proxy's own error, which may have come after the call took effect.
  throw new Refusal('UNAVAILABLE', `the server answered with status ${response.status}`);
}
