import { randomBytes } from "node:crypto";
import { test as base, expect } from "@playwright/test";

export { expect };

export const demo = { handle: "demo", password: "microblog-demo" };

/** A word that no other test uses. */
export const unique = (prefix = "w") => prefix + randomBytes(5).toString("hex");

// For expectedLogs. A page fetches and connects on timers of its own, so which request meets these is chance.
export const sessionEnded = /status of 401/;
export const offline = /ERR_INTERNET_DISCONNECTED|WebSocket/;

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  baseURL: ({}, use) => use(process.env.MICROBLOG_TEST_URL),

  /** Registers an account, with any profile fields. Its `api(method, path, body)` calls the REST API and expects success. */
  newUser: ({ request }, use) =>
    use(async (profile = undefined) => {
      const handle = unique("u");
      const login = { handle, email: `${handle}@example.com`, password: "a long test secret" };
      const call = async (method, path, data, headers) => {
        const response = await request.fetch(`/api/v1${path}`, { method, data, headers });
        const text = await response.text();
        expect(response.ok(), `${method} ${path}: ${text}`).toBe(true);
        return text && JSON.parse(text);
      };
      const { user, accessToken } = await call("POST", "/auth/register", login);
      const api = (method, path, data) => call(method, path, data, { Authorization: `Bearer ${accessToken}` });
      return { ...(profile ? await api("PATCH", "/users/me", profile) : user), ...login, accessToken, api };
    }),

  /** Is newUser for a "moderator" or an "admin". The demo's admin appoints them. */
  newStaff: ({ request, newUser }, use) =>
    use(async (role, profile = undefined) => {
      const user = await newUser(profile);
      const login = { emailOrHandle: demo.handle, password: demo.password };
      const { accessToken } = await (await request.post("/api/v1/auth/login", { data: login })).json();
      const headers = { Authorization: `Bearer ${accessToken}` };
      await expect(await request.put(`/api/v1/admin/users/${user.handle}/role`, { data: { role }, headers })).toBeOK();
      return { ...user, role };
    }),

  /** Patterns for console messages that the test causes on purpose. Chromium logs every refused request. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  expectedLogs: ({}, use) => use([]),

  /** Opens a path in a browser of its own, as a user or with null as a visitor. The test fails if a console is not clean. */
  open: async ({ browser, baseURL, expectedLogs }, use) => {
    const contexts = [];
    const logs = [];
    await use(async (user, path = "/", options = {}) => {
      const localStorage = user ? [{ name: "microblog.loggedIn", value: "true" }] : [];
      const storageState = { cookies: [], origins: [{ origin: baseURL, localStorage }] };
      const context = await browser.newContext({ storageState, ...options });
      contexts.push(context);
      context.on("console", (message) => logs.push(`${message.text()} ${message.location().url}`));
      context.on("weberror", (failure) => logs.push(failure.error().stack));
      if (user) {
        const data = { emailOrHandle: user.handle, password: user.password, useCookie: true };
        await expect(await context.request.post("/api/v1/auth/login", { data })).toBeOK();
      }
      const page = await context.newPage();
      await page.goto(path);
      return page;
    });
    const unexpected = logs.filter((line) => !expectedLogs.some((pattern) => pattern.test(line)));
    await Promise.all(contexts.map((context) => context.close()));
    expect(unexpected, "the console stays clean").toEqual([]);
  },
});
