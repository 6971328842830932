import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../../../bin/microblog", import.meta.url));

/** Starts `microblog dev` on free ports, in a folder of its own. */
export async function startSite(flags = [], settings = {}) {
  const dir = mkdtempSync(join(tmpdir(), "microblog-web-"));
  const log = join(dir, "log");
  const child = spawn(program, ["dev", ...flags], {
    stdio: ["ignore", "pipe", openSync(log, "a")],
    env: {
      ...process.env,
      MICROBLOG_DATA_DIR: join(dir, "data"),
      MICROBLOG_LISTEN: "127.0.0.1:0",
      MICROBLOG_ADMIN_LISTEN: "127.0.0.1:0",
      MICROBLOG_RATE_LIMITS: "off",
      ...settings,
    },
  });
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/is running at (\S+)/)?.[1];
    if (!url) continue;
    child.stdout.resume();
    const stop = async () => {
      child.kill();
      await exited;
      rmSync(dir, { recursive: true });
    };
    return { url, log, dir, stop };
  }
  throw new Error(`microblog dev did not start:\n${readFileSync(log)}`);
}

/** The site that the tests share. MICROBLOG_TEST_URL and MICROBLOG_TEST_LOG name one that is already running. */
export default async function startSharedSite() {
  if (process.env.MICROBLOG_TEST_URL) return;
  const site = await startSite(["--demo"]);
  process.env.MICROBLOG_TEST_URL = site.url;
  process.env.MICROBLOG_TEST_LOG = site.log;
  return site.stop;
}
