import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Fails the build when the entry and all that it imports, which is the whole of home, pass `limit` gzipped bytes. */
export function budget(limit: number): Plugin {
  return {
    name: "budget",
    writeBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const needed = new Set(chunks.filter((chunk) => chunk.isEntry));
      let bytes = 0;
      for (const chunk of needed) {
        bytes += gzipSync(chunk.code).length;
        for (const other of chunks) if (chunk.imports.includes(other.fileName)) needed.add(other);
      }
      const summary = `home needs ${bytes} bytes of gzipped JavaScript; the limit is ${limit}`;
      if (bytes > limit) this.error(summary);
      this.info(summary);
    },
  };
}
