import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startSite } from "./site";

const script = fileURLToPath(new URL("provider.mjs", import.meta.url));

/** Starts a site, and then its provider, which has to know the site's address. */
export async function startSiteWithProvider(settings = {}) {
  const placeholder = createServer().listen(0, "127.0.0.1");
  await once(placeholder, "listening");
  const { port } = placeholder.address();
  const site = await startSite([], {
    MICROBLOG_OIDC_ISSUER: `http://127.0.0.1:${port}`,
    MICROBLOG_OIDC_CLIENT_ID: "microblog",
    MICROBLOG_OIDC_CLIENT_SECRET: "a test secret",
    MICROBLOG_OIDC_NAME: "Example ID",
    ...settings,
  });
  await once(placeholder.close(), "close");

  const client = {
    client_id: "microblog",
    client_secret: "a test secret",
    redirect_uris: [`${site.url}/login/callback`],
  };
  const child = spawn(process.execPath, [script, JSON.stringify({ port, client })], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const stop = async () => {
    child.stdin.end();
    await site.stop();
  };
  for await (const _issuer of createInterface({ input: child.stdout })) return { ...site, stop };
  await stop();
  throw new Error("the provider did not start");
}

/** Fills in the provider's form. */
export async function signInAs(page, claims) {
  await page.getByLabel("Claims").fill(JSON.stringify(claims));
  await page.getByRole("button", { name: "Sign in" }).click();
}
