/** Resolves once a socket that the page opens from now on receives a matching frame. */
export const frameTo = (page, pattern) =>
  new Promise<void>((resolve) => {
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => pattern.test(payload) && resolve()));
  });
