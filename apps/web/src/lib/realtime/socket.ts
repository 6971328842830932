import { io } from "socket.io-client";
import { create } from "zustand";
import { accessToken, endSession, renew, useSession } from "@/lib/auth/session";
import type { ClientEvents, ServerEvents } from "./events";

let sentToken: string | undefined;

export const socket = io({
  autoConnect: false,
  // Polling is for networks that refuse WebSockets. It costs the gateway three times the memory.
  transports: ["websocket", "polling"],
  tryAllTransports: true,
  reconnectionDelayMax: 15_000,
  auth: (send) =>
    accessToken().then(
      (token) => {
        sentToken = token;
        send({ token });
      },
      () => socket.io.engine.close(),
    ),
});

/** `lost` is true from a break in the connection until it is back. */
export const useConnection = create<{ lost: boolean }>(() => ({ lost: false }));

export function onEvent<Name extends keyof ServerEvents>(name: Name, handle: (data: ServerEvents[Name]) => void): void {
  socket.on(name as string, handle);
}

/** Sends an event that is worthless later, and so is dropped while there is no connection. */
export function tell<Name extends keyof ClientEvents>(name: Name, data: ClientEvents[Name]): void {
  if (socket.connected) socket.emit(name, data);
}

/** Calls `catchUp` whenever events may have been missed: after every connection, the first too, and when the gateway says so. */
export function onResync(catchUp: () => void): void {
  socket.on("connect", catchUp);
  socket.on("resync", () => setTimeout(catchUp, Math.random() * 2000));
}

useSession.subscribe((session) => {
  if (session.status !== "member" || session.unverified) return;
  if (socket.connected) socket.emit("auth", { token: session.token });
  else if (!socket.active) socket.connect();
});

socket.on("connect", () => useConnection.setState({ lost: false }));
socket.on("disconnect", () => useConnection.setState({ lost: true }));

socket.on("closing", ({ reason }: { reason: string }) => {
  if (reason === "session_ended") endSession();
});

// After a refusal, unlike a network failure, the library stops trying.
socket.on("connect_error", (error: Error & { data?: { code: string } }) => {
  useConnection.setState({ lost: true });
  if (socket.active) return;
  if (error.data?.code === "session_ended") return endSession();
  setTimeout(
    async () => {
      // If this fails, so does the connection, and it comes round again.
      if (error.data?.code.startsWith("token_")) await renew(sentToken).catch(() => {});
      if (!socket.active) socket.connect();
    },
    1000 + Math.random() * 4000,
  );
});

// The browser knows of a change of network long before a heartbeat is missed.
addEventListener("offline", () => socket.io.engine?.close());
addEventListener("online", () => {
  if (socket.active && !socket.connected) socket.disconnect().connect();
});
