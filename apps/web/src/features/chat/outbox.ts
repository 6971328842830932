import { create } from "zustand";
import { ApiError } from "@/lib/api/error";
import type { Message } from "@/lib/api/types";
import { draftKey } from "@/lib/auth/me";
import { useSession } from "@/lib/auth/session";
import { nonce } from "@/lib/nonce";
import { type Chat, postMessage } from "./chat";
import { putMessage } from "./history";
import { keep } from "./keep";

/** A message that the server has not confirmed. It is on its way unless it has a `failure`. */
export type Unsent = {
  chat: Chat;
  clientNonce: string;
  text: string;
  mediaId?: string;
  createdAt: string;
  /** A refusal will not pass by itself, so later messages do not wait for it. */
  failure?: { reason: string; refused?: boolean };
};

/** Called with the outcome of each try. */
type Listener = (outcome: Message | Error) => void;

// Each has a key of its own, so that tabs do not overwrite each other's.
const storageKey = (clientNonce: string): string => draftKey(`unsent.${clientNonce}`);
const listeners = new Map<string, Listener>();
const busy = new Set<string>();

export const useOutbox = create<{ unsent: Unsent[] }>(() => ({ unsent: restore() }));

// This code can be loaded before it is known whose messages to restore.
useSession.subscribe((now, before) => {
  if (now.status === "member" && before.status !== "member") useOutbox.setState({ unsent: restore() });
});

/** Sends a message after any of the chat's that are waiting or could not get through. */
export function send(chat: Chat, text: string, mediaId: string | undefined, listener: Listener): void {
  const message = { chat, text, mediaId, clientNonce: nonce(), createdAt: new Date().toISOString() };
  keep(storageKey(message.clientNonce), JSON.stringify(message));
  useOutbox.setState(({ unsent }) => ({ unsent: [...unsent, message] }));
  retry(message, listener);
}

export function retry({ chat, clientNonce }: Unsent, listener: Listener): void {
  listeners.set(chat.id, listener);
  mark(undefined, (each) => each.chat.id === chat.id && (each.clientNonce === clientNonce || !each.failure?.refused));
  if (!busy.has(chat.id)) drain(chat);
}

export function discard(clientNonce: string): void {
  localStorage.removeItem(storageKey(clientNonce));
  useOutbox.setState(({ unsent }) => ({ unsent: unsent.filter((each) => each.clientNonce !== clientNonce) }));
}

async function drain(chat: Chat): Promise<void> {
  const waiting = (each: Unsent): boolean => each.chat.id === chat.id && !each.failure;
  const next = (): Unsent | undefined => useOutbox.getState().unsent.find(waiting);
  busy.add(chat.id);
  for (let unsent = next(); unsent; unsent = next()) {
    const { text, mediaId, clientNonce } = unsent;
    const outcome = await postMessage(chat, { text, mediaId, clientNonce }).catch((error: Error) => error);
    if (outcome instanceof Error) {
      const refused = outcome instanceof ApiError && !outcome.transient && outcome.status !== 429;
      mark({ reason: outcome.message, refused }, refused ? (each) => each.clientNonce === clientNonce : waiting);
    } else {
      putMessage(outcome);
      // The cache tells the page a moment later. Waiting for that keeps the bubble from blinking.
      await new Promise((done) => setTimeout(done));
      discard(clientNonce);
    }
    listeners.get(chat.id)?.(outcome);
  }
  busy.delete(chat.id);
}

function mark(failure: Unsent["failure"], which: (each: Unsent) => boolean): void {
  useOutbox.setState(({ unsent }) => ({ unsent: unsent.map((each) => (which(each) ? { ...each, failure } : each)) }));
}

function restore(): Unsent[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(storageKey("")))
    .map((key): Unsent => ({ ...JSON.parse(localStorage[key]), failure: { reason: "This message was not sent." } }))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}
