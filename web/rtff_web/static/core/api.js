import { at } from "./address.js";
import { observe, sleep } from "./clock.js";
import { randomKey } from "./device.js";
import { redraw } from "./dom.js";

const RETRY_MS = [300, 700, 1500, 3000, 5000];

/** A refusal: the server's problem. Its message is the `detail`, less the API's names for fields. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(Object.values(problem.fields ?? {}).join(" ") || problem.detail);
    this.problem = problem;
    this.code = problem.code;
    this.status = problem.status;
    if (problem.status === 401) dispatchEvent(new Event("disowned"));
  }
}

export const OFFLINE = { status: 0, code: "offline", detail: "Can’t reach the server. Check your connection." };

/** @param {string} [token] @returns {Record<string, string>} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/**
 * One try. Whatever goes wrong is an ApiError.
 * @param {string} method @param {string} path @param {unknown} body @param {string} [token]
 * @param {Record<string, string>} [extraHeaders]
 * @returns {Promise<any>}
 */
export async function once(method, path, body, token, extraHeaders) {
  const headers = { ...bearer(token), ...extraHeaders };
  if (body) headers["Content-Type"] = "application/json";
  /** @type {Problem} */
  let problem = OFFLINE;
  try {
    const signal = AbortSignal.timeout(12000);
    const reply = await fetch(at(path), { method, headers, signal, cache: "no-store", body: JSON.stringify(body) });
    const data = reply.status === 204 ? null : await reply.json();
    observe(data?.server_time);
    if (reply.ok) return data;
    problem = { ...data, retryMs: 1000 * Number(reply.headers.get("Retry-After")) };
  } catch {
    // Lost on the way there or back.
  } finally {
    redraw();
  }
  throw new ApiError(problem);
}

/**
 * Every try carries the same Idempotency-Key, so a retry after a lost reply never acts twice.
 * @param {string} method @param {string} path @param {unknown} body @param {string} [token]
 */
async function request(method, path, body, token) {
  const key = method === "GET" ? undefined : { "Idempotency-Key": randomKey() };
  for (let tries = 0; ; tries++) {
    try {
      return await once(method, path, body, token, key);
    } catch (error) {
      const { status, retryMs = 0 } = /** @type {ApiError} */ (error).problem;
      const wait = Math.max(RETRY_MS[tries], retryMs);
      if (![0, 429, 503].includes(status) || !(wait <= 5000)) throw error;
      await sleep(wait);
    }
  }
}

/** @param {() => string | undefined} token @returns {Client} */
export const client = (token) => ({
  token,
  get: (path) => request("GET", path, undefined, token()),
  post: (path, body) => request("POST", path, body, token()),
  put: (path, body) => request("PUT", path, body, token()),
  patch: (path, body) => request("PATCH", path, body, token()),
  delete: (path) => request("DELETE", path, undefined, token()),
});

export const anybody = client(() => undefined);
