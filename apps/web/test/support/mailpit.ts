import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

const installed = fileURLToPath(new URL("../../../../.tools/bin/mailpit", import.meta.url));

async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return addresses;
}

/** Starts a mail server on loopback. Its `url` is the value for MICROBLOG_SMTP_URL. */
export async function startMailpit() {
  const [smtp, web] = await freeAddresses(2);
  const flags = ["--smtp", smtp, "--listen", web, "--smtp-disable-rdns", "--disable-version-check"];
  // The user's own MP_ settings could have it pass mail on.
  const env = { PATH: process.env.PATH };
  const child = spawn(existsSync(installed) ? installed : "mailpit", flags, { stdio: "ignore", env });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const get = async (path) => (await fetch(`http://${web}/api/v1${path}`)).json();
  await expect(() => get("/messages")).toPass({ timeout: 60_000 });

  /** Waits for a letter whose subject matches, and gives the link in the newest. */
  async function link(to, subject) {
    const find = async () =>
      (await get("/messages?limit=500")).messages.find(
        (each) => each.To[0].Address === to && subject.test(each.Subject),
      );
    await expect.poll(find, `a letter to ${to} about ${subject}`).toBeTruthy();
    return (await get(`/message/${(await find()).ID}`)).Text.match(/http\S+/)[0];
  }

  async function stop() {
    child.kill();
    await exited;
  }
  return { url: `smtp://${smtp}`, link, stop };
}
